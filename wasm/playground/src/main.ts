import { warmUp } from "./engine/engine.ts";

// The module is nearly all of the download, so it starts before the rest of the page's code.
warmUp();

import("./start.tsx").catch((error) => {
  const textContent = `The playground did not start: ${error}`;
  const message = Object.assign(document.createElement("p"), { className: "empty", role: "alert", textContent });
  document.querySelector("main")?.replaceChildren(message);
});
