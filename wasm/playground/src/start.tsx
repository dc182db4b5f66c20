import { render } from "preact";
import { followAddress } from "./address.ts";
import { savedWork, saveOnLeaving } from "./session.ts";
import { files, notice, setWork } from "./state.ts";
import { restore } from "./transfer/stored.ts";
import { App } from "./ui/app.tsx";

const saved = savedWork();
if (saved) setWork(saved);
await followAddress();
if (files.value.size === 0) {
  const linkFailure = notice.value;
  setWork(restore(CATALOGUE.examples.broken));
  notice.value = linkFailure;
}
addEventListener("hashchange", followAddress);
saveOnLeaving();

const root = document.querySelector("main") as HTMLElement;
root.replaceChildren();
render(<App />, root);
