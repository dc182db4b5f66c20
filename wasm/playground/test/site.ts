// One browser and one server for a test file, and a fresh tab for each test.
import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import type { BrowserContext, BrowserContextOptions, Locator, Page } from "playwright-core";
import { IS_FIREFOX, launch } from "../scripts/browser.ts";
import { serve } from "../scripts/server.ts";

// Only a failure ever waits this long.
const PATIENCE_MILLISECONDS = Number(process.env.PATIENCE ?? 120_000);

const server = await serve(0, "/some/sub-path/");
const browser = await launch();

export const SITE = server.url;
export const SCRATCH = mkdtempSync(join(tmpdir(), "skillvet-playground-"));

after(async () => {
  await browser.close();
  server.close();
  rmSync(SCRATCH, { recursive: true });
});

/** Declares a test, which also fails on an uncaught error, a breach of the page's policy or a request elsewhere. */
export function inBrowser(name: string, body: (tab: Tab) => Promise<void>, options?: BrowserContextOptions): void {
  test(name, async () => {
    const context = await browser.newContext(options);
    const faults = watch(context);
    try {
      await body(new Tab(await context.newPage()));
      assert.deepEqual(faults, []);
    } finally {
      await context.close();
    }
  });
}

function watch(context: BrowserContext): string[] {
  const faults: string[] = [];
  context.setDefaultTimeout(PATIENCE_MILLISECONDS);
  context.on(
    "request",
    (request) =>
      request
        .url()
        .replace(/^blob:.*/, SITE)
        .startsWith(SITE) || faults.push(request.url()),
  );
  context.on("weberror", (error) => faults.push(String(error.error())));
  context.on("console", (message) => message.text().includes("Content Security Policy") && faults.push(message.text()));
  return faults;
}

export function skill(name: string, body = "Read the export, total each region, and show the result as a table.\n") {
  return `---\nname: ${name}\ndescription: Totals a sales export by region. Use when the user asks for a sales report.\n---\n\n${body}`;
}

/** Writes files to a new folder, and returns it. */
export function onDisk(files: Record<string, string | Uint8Array>): string {
  const root = mkdtempSync(join(SCRATCH, "files-"));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
  return root;
}

/** The playground as a user works it. */
export class Tab {
  constructor(readonly page: Page) {}

  get editor(): Locator {
    return this.page.locator(".cm-content");
  }

  button(name: string): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  finding(rule: string): Locator {
    return this.page.locator(`[data-testid=findings] [data-rule="${rule}"]`);
  }

  row(path: string): Locator {
    return this.page.getByRole("tree").getByTitle(path, { exact: true });
  }

  async visit(address = ""): Promise<void> {
    await this.page.goto(new URL(address, SITE).href);
    await this.settled();
  }

  /** Waits until the view shows the outcome for the files as they now are. */
  async settled(): Promise<void> {
    await this.page.locator(".report[aria-busy=false]").waitFor();
  }

  async noticed(text: string | RegExp): Promise<void> {
    await this.page.getByTestId("notice").getByText(text).waitFor();
  }

  async rules(): Promise<(string | null)[]> {
    await this.settled();
    return this.attributes("[data-testid=findings] [data-rule]", "data-rule");
  }

  /** Returns the rule, severity, place, message, suggestion and button of each finding. */
  async findings(): Promise<(string | null | undefined)[][]> {
    await this.settled();
    return this.page
      .locator("[data-testid=findings] [data-rule]")
      .evaluateAll((items) =>
        items.map((item) => [
          item.getAttribute("data-rule"),
          ...[".severity", ".facts > .place", ".message", ".suggestion", ".fix"].map(
            (part) => item.querySelector(part)?.textContent,
          ),
        ]),
      );
  }

  async verdict(): Promise<string | null> {
    await this.settled();
    return this.page.getByTestId("verdict").textContent();
  }

  async saved(): Promise<void> {
    await this.page.locator("[data-testid=saving][aria-busy=false]").waitFor({ state: "attached" });
  }

  /** Waits until the editor has this text. */
  async shows(text: string): Promise<void> {
    await this.editor.getByText(text).first().waitFor();
  }

  async underlined(): Promise<string> {
    return (await this.page.locator(".cm-lintRange-error").allTextContents()).join("");
  }

  async back(steps: number): Promise<void> {
    await this.page.evaluate(`setTimeout(() => history.go(${-steps}))`);
  }

  async example(name: string): Promise<void> {
    await this.menu("Examples");
    const link = this.page.getByRole("link", { name });
    const example = (await link.getAttribute("href"))?.replace("#example=", "");
    await link.click();
    await this.page.getByText(`This is the ${example} example.`).waitFor();
  }

  /** Returns the link that Share offers. */
  async link(): Promise<string> {
    await this.button("Share").click();
    await this.page.locator("dialog .primary:enabled").waitFor();
    const link = await this.page.getByLabel("Link", { exact: true }).inputValue();
    await this.button("Cancel").click();
    return link;
  }

  async paths(): Promise<(string | null)[]> {
    return this.attributes("[role=treeitem]:not([aria-expanded])", "title");
  }

  attributes(selector: string, name: string): Promise<(string | null)[]> {
    return this.page.locator(selector).evaluateAll((all, name) => all.map((each) => each.getAttribute(name)), name);
  }

  async text(): Promise<string> {
    return (await this.editor.locator(".cm-line").allTextContents()).join("\n");
  }

  /** Types text and waits for it to show. */
  async type(text: string): Promise<void> {
    await this.page.keyboard.insertText(text);
    await this.shows(text.trim().split("\n").at(-1) ?? "");
  }

  async append(text: string): Promise<void> {
    await this.editor.press("ControlOrMeta+End");
    await this.type(text);
  }

  async menu(label: string): Promise<void> {
    await this.page.locator("summary", { hasText: label }).first().click();
  }

  async view(name: string): Promise<void> {
    await this.page.getByRole("tab", { name }).click();
  }

  /** Picks a folder or a file from a menu, and waits for the notice of how it went. */
  async pick(kind: "folder" | "file", path: string, menu = "Open"): Promise<void> {
    if (await this.button("Dismiss").isVisible()) await this.button("Dismiss").click();
    await this.menu(menu);
    const chooser = this.page.waitForEvent("filechooser");
    await this.page.getByRole("button", { name: kind === "folder" ? "A folder" : "A .zip" }).click();
    await (await chooser).setFiles(path);
    await this.noticed(/^(Opened|Cannot open)/);
  }

  /** Opens the playground on a folder named "sales" with these files. */
  async open(files: Record<string, string | Uint8Array>): Promise<void> {
    await this.visit();
    const inFolder = Object.entries(files).map(([path, content]) => [`sales/${path}`, content]);
    await this.pick("folder", join(onDisk(Object.fromEntries(inFolder)), "sales"));
    await this.settled();
  }

  /** Answers the dialog that asks for a path. */
  async answer(path: string): Promise<void> {
    await this.page.getByRole("dialog").getByRole("textbox").fill(path);
    await this.page.keyboard.press("Enter");
  }

  /** Returns where the downloaded zip is. */
  async download(): Promise<string> {
    if (IS_FIREFOX) return this.#catchDownload();
    const started = this.page.waitForEvent("download");
    await this.button("Download").click();
    const download = await started;
    const path = join(onDisk({}), download.suggestedFilename());
    await download.saveAs(path);
    return path;
  }

  /** Playwright hears of no download in Firefox, so this takes the file as the page hands it over. */
  async #catchDownload(): Promise<string> {
    await this.page.evaluate(`void (window.caught = new Promise((resolve) => {
      URL.createObjectURL = (blob) => {
        HTMLAnchorElement.prototype.click = async function () {
          resolve([this.download, Array.from(new Uint8Array(await blob.arrayBuffer()))]);
        };
        return "blob:caught";
      };
    }))`);
    await this.button("Download").click();
    const [name, bytes] = await this.page.evaluate<[string, number[]]>("window.caught");
    return join(onDisk({ [name]: Uint8Array.from(bytes) }), name);
  }
}
