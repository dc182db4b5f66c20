import { render } from "preact";
import { followAddresses } from "./address.ts";
import { keepSaving } from "./saving/session.ts";
import { App } from "./ui/app.tsx";

keepSaving();
await followAddresses();

const root = document.querySelector("main") as HTMLElement;
root.replaceChildren();
render(<App />, root);
