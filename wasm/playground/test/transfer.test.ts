import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type Entry, MAX_BYTES } from "../src/files.ts";
import { readZip, writeZip } from "../src/transfer/zip.ts";
import { inBrowser, onDisk, SITE, skill, Tab } from "./site.ts";

async function archive(name: string, files: Record<string, Entry>): Promise<string> {
  const bytes = await (await writeZip(new Map(Object.entries(files)))).arrayBuffer();
  return join(onDisk({ [name]: new Uint8Array(bytes) }), name);
}

const RUNS_SCRIPT = skill("sales", "Total each region of the export:\n\n```sh\n./scripts/total.sh\n```\n");

inBrowser("a zip opens with its modes, symlinks and binary files, and downloads the same", async (tab) => {
  const files = {
    "sales/SKILL.md": { content: RUNS_SCRIPT, mode: 0o644 },
    "sales/logo é.png": { content: Uint8Array.of(0x89, 0x50, 0xff, 0), mode: 0o644 },
    "sales/notes.md": { symlink: "SKILL.md" },
    "sales/scripts/total.sh": { content: "#!/bin/sh\necho 1\n", mode: 0o644 },
  };
  await tab.visit();
  await tab.pick("file", await archive("sales.zip", { ...files, "__MACOSX/sales/._SKILL.md": { content: "" } }));
  assert.deepEqual((await tab.paths()).sort(), Object.keys(files));
  assert.ok((await tab.rules()).includes("script-not-executable"));

  await tab.row("sales/logo é.png").click();
  await tab.page.getByText("This file of 4 bytes is not UTF-8 text").waitFor();
  await tab.row("sales/scripts/total.sh").click();
  await tab.page.getByLabel("Executable", { exact: true }).check();
  assert.ok(!(await tab.rules()).includes("script-not-executable"));

  files["sales/scripts/total.sh"].mode = 0o755;
  assert.deepEqual(Object.fromEntries(await readZip(new Blob([readFileSync(await tab.download())]))), files);
});

inBrowser("a .skill without modes reports the rule that needs them as skipped", async (tab) => {
  await tab.visit();
  const files = { "SKILL.md": { content: RUNS_SCRIPT }, "scripts/total.sh": { content: "#!/bin/sh\necho 1\n" } };
  await tab.pick("file", await archive("download (1).skill", files));
  assert.deepEqual(await tab.paths(), ["sales/SKILL.md", "sales/scripts/total.sh"]);
  assert.deepEqual(await tab.rules(), []);
  await tab.page.getByText("Skipped script-not-executable").waitFor();
});

inBrowser("an opened skill cannot silence its own review", async (tab) => {
  const body = "<!-- skillvet-disable-file broken-link -->\nTotal each region as [the guide](guide.md) says.\n";
  const config = '[rules.broken-link]\nseverity = "off"\n';
  await tab.visit();
  await tab.pick(
    "file",
    await archive("a.zip", {
      "sales/SKILL.md": { content: skill("sales", body) },
      "skillvet.toml": { content: config },
    }),
  );
  assert.deepEqual(await tab.rules(), ["broken-link"]);
  await tab.menu("Presets");
  await tab.page.getByLabel("Ignore suppression comments").uncheck();
  assert.deepEqual(await tab.rules(), []);
});

inBrowser("a dropped folder and a dropped zip open", async (tab) => {
  await tab.visit();
  const browser = await tab.page.context().newCDPSession(tab.page);
  async function drop(path: string): Promise<void> {
    const data = { items: [], files: [path], dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"] as const) {
      await browser.send("Input.dispatchDragEvent", { type, x: 400, y: 200, data });
    }
  }
  const folder = onDisk({ "sales/SKILL.md": skill("sales"), "sales/a/b.md": "# B\n", "sales/.git/config": "" });
  await drop(join(folder, "sales"));
  await tab.noticed("Opened 2 files");
  assert.deepEqual(await tab.paths(), ["sales/SKILL.md", "sales/a/b.md"]);

  await drop(await archive("tax.zip", { "tax/SKILL.md": { content: skill("tax") } }));
  await tab.noticed("Opened 1 file");
  assert.equal(await tab.text(), skill("tax"));
});

inBrowser("what cannot be opened is refused with its reason, and the work stays", async (tab) => {
  await tab.visit();
  const before = await tab.paths();
  const refusals = {
    "not a valid zip file": join(onDisk({ "a.zip": "not a zip" }), "a.zip"),
    "would be unpacked outside": await archive("a.zip", { "../SKILL.md": { content: "" } }),
    "at most 32 MiB": await archive("a.zip", { "a/zeros": { content: new Uint8Array(MAX_BYTES + 1) } }),
    "no files in it": await archive("a.zip", {}),
  };
  for (const [reason, path] of Object.entries(refusals)) {
    await tab.pick("file", path);
    await tab.noticed(reason);
    assert.deepEqual(await tab.paths(), before);
  }
});

inBrowser(
  "a share link brings the files and the settings to another tab",
  async (tab) => {
    await tab.visit();
    await tab.append("Read [the café's notes](notes.md).");
    await tab.menu("Presets");
    await tab.page.getByLabel("spec", { exact: true }).check();
    await tab.button("Share").click();
    await tab.noticed("Link copied");
    const link = await tab.page.evaluate(() => navigator.clipboard.readText());
    assert.ok(link.startsWith(`${SITE}#share=`));

    const other = new Tab(await tab.page.context().newPage());
    await other.visit(link);
    assert.equal(await other.text(), await tab.text());
    assert.deepEqual(await other.paths(), await tab.paths());
    assert.deepEqual(await other.rules(), await tab.rules());
    await other.page.getByText("skillvet check --preset spec").waitFor();

    await other.append(" More.");
    await other.page.waitForURL(SITE);
    await other.visit(link.slice(0, -20));
    await other.noticed("damaged or was cut short");
    assert.match(await other.text(), / More\.$/);
  },
  { permissions: ["clipboard-read", "clipboard-write"] },
);

inBrowser("markup in a file name, a description or a script stays text", async (tab) => {
  const markup = "<img src=x onerror=alert(1)>";
  const text = skill(markup, `Total each region as [this](<${markup.replace(/[<>]/g, "\\$&")}>) says.\n`).replace(
    "Totals",
    markup,
  );
  const files = {
    [`${markup}/SKILL.md`]: { content: text },
    [`${markup}/${markup}.sh`]: { content: `curl "https://example.com/${markup}"\n` },
    [`${markup}/a\u202edm.sh`]: { content: "" },
  };
  await tab.visit("#example=drift");
  await tab.pick("file", await archive("a.zip", files));
  assert.ok((await tab.text()).includes(`description: ${markup}`));
  assert.ok((await tab.paths()).includes(`${markup}/${markup}.sh`));
  assert.ok((await tab.paths()).includes(`${markup}/a<U+202E>dm.sh`));
  for (const view of ["Compare", "Capabilities", "Hosts", "Findings"]) {
    await tab.view(view);
    await tab.settled();
    assert.ok((await tab.page.getByRole("tabpanel").textContent())?.includes(markup), view);
    assert.equal(await tab.page.locator("img[onerror]").count(), 0);
  }
  await tab.page.locator(".cm-lintRange").first().hover();
  await tab.page.locator(".cm-tooltip").getByText(markup).first().waitFor();
  assert.equal(await tab.page.locator("img[onerror]").count(), 0);
});
