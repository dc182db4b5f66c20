import assert from "node:assert/strict";
import { entriesOf } from "./archives.ts";
import { inBrowser, skill } from "./site.ts";

const MISSPELT_LINK = {
  "SKILL.md": skill("sales", "Total each region 🙂 as [the guide](Guide.md) says.\n"),
  "guide.md": "# Guide\n",
};

inBrowser("a click on a finding selects its text, and typing over it makes it go", async (tab) => {
  await tab.open({ ...MISSPELT_LINK, "SKILL.md": `${MISSPELT_LINK["SKILL.md"]}\nThen read [the notes](notes.md).\n` });
  assert.deepEqual(await tab.rules(), ["broken-link", "broken-link"]);
  assert.deepEqual(await tab.page.locator(".cm-lintRange-error").allTextContents(), ["Guide.md", "notes.md"]);

  await tab.row("sales/guide.md").click();
  await tab
    .finding("broken-link")
    .first()
    .click({ position: { x: 10, y: 10 } });
  await tab.page.locator(".cm-focused").waitFor();
  await tab.type("guide.md");
  assert.deepEqual(await tab.rules(), ["broken-link"]);
  assert.match(await tab.text(), /🙂 as \[the guide\]\(guide\.md\) says/);
  assert.deepEqual(await tab.page.locator(".cm-lintRange-error").allTextContents(), ["notes.md"]);
});

inBrowser("a fix button applies that fix alone, and can be undone", async (tab) => {
  const broken = MISSPELT_LINK["SKILL.md"].replace("Use when", "Use when:");
  await tab.open({ ...MISSPELT_LINK, "SKILL.md": broken });
  assert.deepEqual(await tab.rules(), ["invalid-yaml", "broken-link"]);

  await tab.finding("broken-link").getByRole("button", { name: "Fix", exact: true }).click();
  await tab.noticed("Fixed broken-link");
  assert.deepEqual(await tab.rules(), ["invalid-yaml"]);
  assert.equal(await tab.text(), broken.replace("Guide.md", "guide.md"));

  await tab.button("Undo").click();
  assert.deepEqual(await tab.rules(), ["invalid-yaml", "broken-link"]);
  await tab.button("Fix all").click();
  await tab.noticed("Fixed 1 file");
  assert.deepEqual(await tab.rules(), []);

  await tab.editor.press("ControlOrMeta+z");
  assert.equal(await tab.text(), broken);
});

inBrowser("files are added, renamed and deleted", async (tab) => {
  await tab.open({ "SKILL.md": skill("sales", "Total each region as [the guide](docs/guide.md) says.\n") });
  assert.deepEqual(await tab.rules(), ["broken-link"]);

  await tab.button("New file").click();
  for (const [path, problem] of [
    ["sales/SKILL.md", "already a file"],
    ["sales/SKILL.md/a.md", "both a file and a folder"],
    ["../a.md", "not a relative path"],
  ] as const) {
    await tab.answer(path);
    await tab.page.getByRole("alert").getByText(problem).waitFor();
  }
  await tab.answer("sales/docs/guide.md");
  await tab.page.locator(".cm-focused").waitFor();
  await tab.type("# Guide");
  assert.deepEqual(await tab.rules(), []);

  await tab.row("sales").click();
  await tab.button("Rename").click();
  await tab.answer("résumé of sales");
  await tab.row("résumé of sales/docs/guide.md").waitFor();
  assert.deepEqual(await tab.rules(), ["name-mismatch"]);
  assert.equal(await tab.text(), "# Guide");

  await tab.button("Delete").click();
  assert.deepEqual(await tab.paths(), ["résumé of sales/SKILL.md"]);
  await tab.button("Undo").click();
  assert.deepEqual(await tab.paths(), ["résumé of sales/SKILL.md", "résumé of sales/docs/guide.md"]);
});

inBrowser("an edit keeps a byte-order mark and CRLF line endings", async (tab) => {
  const text = `\ufeff${MISSPELT_LINK["SKILL.md"].replaceAll("\n", "\r\n")}`;
  await tab.open({ ...MISSPELT_LINK, "SKILL.md": text });
  assert.ok((await tab.page.locator(".cm-lintRange-error").allTextContents()).includes("Guide.md"));
  await tab.append("One.\nTwo.");
  const saved = await entriesOf(await tab.download());
  assert.deepEqual(saved["sales/SKILL.md"]?.bytes, Buffer.from(`${text}One.\r\nTwo.`));
});

inBrowser("presets and hosts change the findings", async (tab) => {
  await tab.open({ "SKILL.md": skill("sales").replace("Totals", "Totals, sums and adds up".repeat(8)) });
  assert.deepEqual(await tab.rules(), []);
  await tab.menu("Presets");
  await tab.page.getByLabel("compact", { exact: true }).check();
  assert.deepEqual(await tab.rules(), ["description-too-long"]);

  await tab.page.getByLabel("compact", { exact: true }).uncheck();

  await tab.open({ "SKILL.md": skill("sales").replace("by region", "by <region>") });
  assert.deepEqual(await tab.rules(), []);
  await tab.menu("Hosts");
  await tab.page.getByRole("checkbox", { name: "claude.ai" }).check();
  assert.deepEqual(await tab.rules(), ["angle-brackets"]);
});

inBrowser("the tree, the editor, the views and the menus work by keyboard", async (tab) => {
  const { keyboard } = tab.page;
  await tab.open(MISSPELT_LINK);
  await tab.page.getByRole("tree").focus();
  await keyboard.press("ArrowUp");
  assert.equal(await tab.text(), "# Guide\n");
  await keyboard.press("F2");
  await keyboard.type("Guide.md");
  await keyboard.press("Enter");
  await tab.row("sales/Guide.md").waitFor();
  assert.deepEqual(await tab.rules(), []);

  await keyboard.press("Enter");
  await tab.page.locator(".cm-focused").waitFor();
  await keyboard.press("Tab");
  await keyboard.press("ArrowRight");
  await tab.page.getByTestId("hosts").waitFor();

  await tab.page.locator("summary", { hasText: "Examples" }).press("Enter");
  await keyboard.press("Escape");
  assert.equal(await tab.page.locator("details[open]").count(), 0);
  for (const key of ["Enter", "Tab", "Enter"]) await keyboard.press(key);
  await tab.page.getByText("This is the broken example").waitFor();
});

inBrowser("a double click deletes one file, and typing does not end the offer to undo", async (tab) => {
  await tab.open({ ...MISSPELT_LINK, "a.md": "A\n", "b.md": "B\n" });
  const before = await tab.paths();
  await tab.row("sales/a.md").click();
  await tab.button("Delete").dblclick();
  assert.deepEqual(await tab.paths(), before.slice(1));
  await tab.row("sales/b.md").click();
  await tab.page.keyboard.down("Delete");
  await tab.page.keyboard.down("Delete");
  await tab.page.keyboard.up("Delete");
  assert.deepEqual(await tab.paths(), before.slice(2));

  await tab.append("A line of my own.");
  await tab.button("Undo").click();
  await tab.button("Undo the last change").click();
  assert.deepEqual(await tab.paths(), before);
  await tab.row("sales/SKILL.md").click();
  await tab.shows("A line of my own.");
});

inBrowser("a double click on Fix fixes one finding, however quick the fix", async (tab) => {
  await tab.visit();
  const before = await tab.rules();
  const first = tab.button("Fix").first();
  await first.dblclick();
  await tab.noticed(`Fixed ${before[0]}`);
  assert.deepEqual(await tab.rules(), before.slice(1));

  // The second click of a slow double click, which meets the next finding's button.
  await first.dispatchEvent("click", { detail: 2 });
  await tab.append("A line of my own.");
  assert.deepEqual(await tab.rules(), before.slice(1));
  await tab.noticed(`Fixed ${before[0]}`);
});

inBrowser("a renamed file keeps its undo history, and a new file inherits none", async (tab) => {
  await tab.open({ ...MISSPELT_LINK });
  await tab.row("sales/guide.md").click();
  await tab.append("A line of my own.");
  await tab.button("Rename").click();
  await tab.answer("sales/notes.md");
  await tab.row("sales/SKILL.md").click();
  await tab.row("sales/notes.md").click();
  await tab.editor.press("ControlOrMeta+z");
  assert.equal(await tab.text(), "# Guide\n");

  await tab.button("Delete").click();
  await tab.button("New file").click();
  await tab.answer("sales/notes.md");
  await tab.page.locator(".cm-focused").waitFor();
  await tab.page.keyboard.press("ControlOrMeta+z");
  assert.equal(await tab.text(), "");
});
