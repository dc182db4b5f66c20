// Measures the built site on localhost: time to first findings, time from a keystroke to findings, and size.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { cpus, loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { launch } from "./browser.ts";
import { serve } from "./server.ts";
import { DOWNLOAD_BUDGET, gzippedBytes } from "./size.ts";

const LOADS = 9;
const KEYSTROKES = 31;
const SKILL_BYTES = 10_240;
// The browser goes on setting up a new window for a while, which is no part of loading a page.
const WINDOW_START_MILLISECONDS = 2000;
const TYPIST_PAUSE_MILLISECONDS = 300;

// Each mark is taken in the page, at the frame that first draws a finished report.
const STOPWATCH = `
  let started = 0, finish;
  addEventListener("keydown", (event) => { started = event.timeStamp; }, true);
  globalThis.nextLap = () => { globalThis.lap = new Promise((resolve) => { finish = resolve; }); };
  nextLap();
  new MutationObserver((changes) => {
    if (changes.some(({ target }) => target.getAttribute("aria-busy") === "false"))
      requestAnimationFrame(() => finish(performance.now() - started));
  }).observe(document, { subtree: true, attributeFilter: ["aria-busy"] });`;

const server = await serve();
const browser = await launch();

/** Loads the page with an empty cache. */
async function load(): Promise<{ page: Page; milliseconds: number; addresses: Set<string> }> {
  const context = await browser.newContext();
  const addresses = new Set<string>();
  context.on("request", (request) => addresses.add(request.url()));
  await context.addInitScript(STOPWATCH);
  const page = await context.newPage();
  await page.waitForTimeout(WINDOW_START_MILLISECONDS);
  await page.goto(server.url);
  const milliseconds = await page.evaluate<number>("lap");
  await page.locator("[data-testid=findings] [data-rule]").first().waitFor();
  return { page, milliseconds, addresses };
}

async function firstFindings(): Promise<number[]> {
  const times = [];
  while (times.length < LOADS) {
    const { page, milliseconds } = await load();
    times.push(milliseconds);
    await page.context().close();
  }
  return times;
}

function largeSkill(): string {
  let text = "---\nname: large\ndescription: Totals a sales export. Use when the user asks for a sales report.\n---\n";
  for (let step = 1; text.length < SKILL_BYTES; step++) {
    text += `\n## Step ${step}\n\nRead [the guide](guide.md#totals), total each **region** of the export, and keep the\n`;
    text += `result in \`out/${step}.csv\`. Stop and ask if a column is missing.\n\n\`\`\`sh\nsort -u export.csv\n\`\`\`\n`;
  }
  return `${text}\nSee [the notes](notes.md).\n`;
}

async function afterKeystrokes(page: Page): Promise<number[]> {
  const folder = join(mkdtempSync(join(tmpdir(), "skillvet-measure-")), "large");
  mkdirSync(folder);
  writeFileSync(join(folder, "SKILL.md"), largeSkill());
  writeFileSync(join(folder, "guide.md"), "# Totals\n");
  await page.getByText("Open", { exact: true }).click();
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "A folder" }).click();
  await (await chooser).setFiles(folder);
  await page.getByTestId("findings").getByText("large/SKILL.md").first().waitFor();
  rmSync(join(folder, ".."), { recursive: true });

  await page.locator(".cm-content").press("ControlOrMeta+End");
  const times = [];
  while (times.length < KEYSTROKES) {
    await page.waitForTimeout(TYPIST_PAUSE_MILLISECONDS);
    await page.evaluate("nextLap()");
    await page.keyboard.press("a");
    times.push(await page.evaluate<number>("lap"));
  }
  return times;
}

function spread(times: number[]): string {
  const sorted = times.map(Math.round).sort((a, b) => a - b);
  return `median ${sorted[sorted.length >> 1]} ms, from ${sorted[0]} to ${sorted.at(-1)} in ${sorted.length} runs`;
}

console.log(`Chromium ${browser.version()}, ${cpus().length} cores of ${cpus()[0]?.model}, load ${loadavg()[0]}`);
console.log(`First findings, empty cache: ${spread(await firstFindings())} (budget 1500 ms)`);
const { page, addresses } = await load();
console.log(`Keystroke to findings, 10 KB skill: ${spread(await afterKeystrokes(page))} (budget 150 ms)`);
console.log(
  `Transferred, gzipped: ${((await gzippedBytes(addresses)) / 1e6).toFixed(3)} MB (budget ${DOWNLOAD_BUDGET / 1e6} MB)`,
);
await browser.close();
server.close();
