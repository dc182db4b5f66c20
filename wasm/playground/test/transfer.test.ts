import assert from "node:assert/strict";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { MAX_BYTES } from "../src/files.ts";
import { fromFragment } from "../src/transfer/share.ts";
import { zip } from "./archives.ts";
import { inBrowser, onDisk, SITE, skill, Tab } from "./site.ts";

inBrowser("an opened skill cannot silence its own review", async (tab) => {
  const body = "<!-- skillvet-disable-file broken-link -->\nTotal each region as [the guide](guide.md) says.\n";
  const config = '[rules.broken-link]\nseverity = "off"\n';
  await tab.visit();
  await tab.pick("file", await zip("a.zip", { "sales/SKILL.md": skill("sales", body), "skillvet.toml": config }));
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
  const text = skill("sales", "Total each region, and save the table in [the folder](out/).\n");
  const folder = onDisk({ "sales/SKILL.md": text, "sales/a/b.md": "# B\n", "sales/.git/config": "" });
  mkdirSync(join(folder, "sales/out"));
  await drop(join(folder, "sales"));
  await tab.noticed("Opened 2 files");
  assert.deepEqual(await tab.paths(), ["sales/SKILL.md", "sales/a/b.md"]);
  assert.deepEqual(await tab.rules(), []);

  await drop(await zip("tax.zip", { "tax/SKILL.md": skill("tax") }));
  await tab.noticed("Opened 1 file");
  assert.equal(await tab.text(), skill("tax"));
});

inBrowser("what cannot be opened is refused with its reason, and the work stays", async (tab) => {
  await tab.visit();
  const before = await tab.paths();
  await tab.pick("file", join(onDisk({ "a.zip": new Uint8Array(MAX_BYTES + 1) }), "a.zip"));
  await tab.noticed("at most 32 MiB");
  assert.deepEqual(await tab.paths(), before);
});

inBrowser(
  "a share link brings the files and the settings to another tab",
  async (tab) => {
    await tab.visit();
    await tab.append("Read [the café's notes](notes.md).");
    await tab.menu("Presets");
    await tab.page.getByLabel("spec", { exact: true }).check();
    await tab.button("Share").click();
    await tab.button("Copy link").click();
    await tab.noticed("Link copied");
    const link = await tab.page.evaluate(() => navigator.clipboard.readText());
    assert.ok(link.startsWith(`${SITE}#share=`));

    const other = new Tab(await tab.page.context().newPage());
    await other.visit(link);
    assert.equal(await other.text(), await tab.text());
    assert.deepEqual(await other.paths(), await tab.paths());
    assert.deepEqual(await other.rules(), await tab.rules());
    await other.page.getByText("skillvet check --preset spec").waitFor();
  },
  { permissions: ["clipboard-read", "clipboard-write"] },
);

inBrowser("a link holds what its dialog lists, and the old version only when that is ticked", async (tab) => {
  const held = async () => fromFragment(new URL(await tab.link()).hash.replace("#share=", ""));
  await tab.open({ "SKILL.md": skill("sales"), "private.md": "# Prices\n" });
  await tab.view("Compare");
  await tab.button("Use these files as old").click();
  await tab.pick("file", await zip("tax.zip", { "tax/SKILL.md": skill("tax") }));
  await tab.button("Share").click();
  assert.deepEqual(await tab.page.locator("dialog li").allTextContents(), [
    "tax.zip/tax/SKILL.md",
    "sales/SKILL.md",
    "sales/private.md",
  ]);
  await tab.page.getByLabel("Include the old version").uncheck();
  assert.deepEqual(await tab.page.locator("dialog li").allTextContents(), ["tax.zip/tax/SKILL.md"]);
  await tab.button("Cancel").click();
  assert.equal((await held()).old?.size, 2);

  await tab.view("Findings");
  assert.equal((await held()).old, undefined);
  await tab.view("Compare");
  await tab.button("Clear").click();
  assert.equal((await held()).old, undefined);
});

inBrowser("markup in a file name, a description or a script stays text", async (tab) => {
  const markup = "<img src=x onerror=alert(1)>";
  const text = skill(markup, `Total each region as [this](<${markup.replace(/[<>]/g, "\\$&")}>) says.\n`).replace(
    "Totals",
    markup,
  );
  const files = {
    [`${markup}/SKILL.md`]: text,
    [`${markup}/${markup}.sh`]: `curl "https://example.com/${markup}"\n`,
    [`${markup}/a\u202edm.sh`]: "",
  };
  await tab.visit("#example=drift");
  await tab.pick("file", await zip("a.zip", files));
  assert.ok((await tab.text()).includes(`description: ${markup}`));
  assert.ok((await tab.paths()).includes(`a.zip/${markup}/${markup}.sh`));
  assert.ok((await tab.paths()).includes(`a.zip/${markup}/a<U+202E>dm.sh`));
  await tab.pick("file", await zip("old.zip", { "a/SKILL.md": skill("a") }), "Open old version");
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
