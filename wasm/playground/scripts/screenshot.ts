// Takes docs/playground.png from the built site.
import { join } from "node:path";
import { launch } from "./browser.ts";
import { REPOSITORY } from "./places.ts";
import { serve } from "./server.ts";

const server = await serve();
const browser = await launch();
const page = await browser.newPage({ viewport: { width: 1280, height: 780 } });
await page.goto(server.url);
await page.locator(".cm-lintRange").first().waitFor();
await page.screenshot({ path: join(REPOSITORY, "docs/playground.png"), animations: "disabled" });
await browser.close();
server.close();
