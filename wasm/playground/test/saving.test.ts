// No way of moving about the site loses what the user typed.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { MAX_BYTES } from "../src/files.ts";
import { inBrowser, skill, Tab } from "./site.ts";

async function follow(tab: Tab, name: string): Promise<void> {
  await tab.page.getByRole("navigation", { name: "Site" }).getByRole("link", { name }).click();
  await (name === "Playground" ? tab.settled() : tab.page.locator(".manual").waitFor());
}

async function openSaved(tab: Tab, name: string | RegExp): Promise<void> {
  await tab.menu("Your work");
  await tab.page.locator(".menu-row > .menu-item").filter({ hasText: name }).click();
}

inBrowser("examples never take the place of the work, and edits to one are kept too", async (tab) => {
  await tab.visit();
  await tab.page.getByTestId("banner").getByText("broken on purpose").waitFor();
  await tab.append("A line of my own.");
  await tab.finding("invalid-yaml").getByRole("link").click();
  await tab.page.locator("#duplicate-key + p").getByRole("link", { name: "Try the bad example" }).click();
  assert.deepEqual(await tab.rules(), ["duplicate-key"]);
  await follow(tab, "Playground");
  await tab.shows("A line of my own.");

  await tab.example("A skill that drifted");
  await tab.example("A good skill");
  await tab.page.reload();
  await tab.shows("name: release-notes");
  await tab.append("A line in the example.");
  await tab.saved();
  await tab.page.reload();
  await tab.shows("A line in the example.");
  await tab.button("Back to your work").click();
  await tab.shows("A line of my own.");
  assert.equal(new URL(tab.page.url()).hash, "");

  await openSaved(tab, "from the good example");
  await tab.shows("A line in the example.");
});

inBrowser("new work leaves the earlier work saved, until it is deleted", async (tab) => {
  await tab.open({ "SKILL.md": skill("sales") });
  await tab.button("New skill").click();
  await tab.answer("tax-2");
  await tab.shows("name: tax-2");
  assert.deepEqual(await tab.rules(), []);
  await tab.saved();

  const other = new Tab(await tab.page.context().newPage());
  await other.visit();
  await other.shows("name: tax-2");
  other.page.on("dialog", (dialog) => dialog.accept());
  await other.menu("Your work");
  await other.button("Delete tax-2").click();
  await other.shows("name: sales");
  await other.page.reload();
  await other.shows("name: sales");
});

inBrowser("a page from the back/forward cache shows the newer text", async (tab) => {
  await tab.visit();
  await tab.append("First.");
  await tab.saved();
  await tab.page.evaluate("window.isFirstPage = true");
  await follow(tab, "Manual");
  await follow(tab, "Playground");
  await tab.append(" Second.");
  await tab.saved();

  await tab.back(2);
  await tab.shows("First. Second.");
  assert.equal(await tab.page.evaluate("window.isFirstPage"), true, "the page came from the cache");
  await tab.append(" Third.");
  await tab.saved();
  await tab.visit();
  await tab.shows("First. Second. Third.");
});

inBrowser("going back to a share link leaves the newer text saved", async (tab) => {
  await tab.visit();
  await tab.append("First.");
  await tab.saved();
  await tab.visit(await tab.link());
  await tab.button("Back to your work").click();
  await tab.page.getByTestId("banner").waitFor({ state: "detached" });
  await tab.append(" Second.");
  await tab.back(1);
  await tab.page.getByText("This is a shared link").waitFor();
  assert.match(await tab.text(), /First\.$/);
  await tab.saved();
  await tab.visit();
  await tab.shows("First. Second.");
});

inBrowser("two tabs that edit the same work keep both versions", async (tab) => {
  await tab.open({ "SKILL.md": skill("sales") });
  await tab.saved();
  const other = new Tab(await tab.page.context().newPage());
  // A tab catches up when it gets the focus, so this one must not hear of that.
  await other.page.addInitScript('addEventListener("focus", (event) => event.stopImmediatePropagation())');
  await other.visit();
  await tab.page.bringToFront();
  await tab.append("In the first tab.");
  await tab.saved();
  await other.page.bringToFront();
  await other.append("In the second tab.");
  await other.noticed("Both versions");
  await other.saved();

  await other.visit();
  await other.shows("In the second tab.");
  await openSaved(other, /^(?!.*another tab)/);
  await other.shows("In the first tab.");
});

inBrowser("work of the greatest size is saved", async (tab) => {
  const noise = createHash("shake256", { outputLength: MAX_BYTES - 1000 }).digest();
  await tab.open({ "SKILL.md": skill("sales"), "film.mp4": noise });
  await tab.append("A line of my own.");
  await tab.saved();
  await tab.page.reload();
  await tab.shows("A line of my own.");
  await tab.row("sales/film.mp4").click();
  await tab.page.getByText(`${noise.length.toLocaleString("en")} bytes`).waitFor();
});

inBrowser("where storage is turned off, the page says so and keeps the work while it is open", async (tab) => {
  await tab.page.addInitScript('IDBFactory.prototype.open = () => { throw new Error("Storage is turned off."); }');
  await tab.visit();
  await tab.append("A line of my own.");
  await tab.page.getByRole("alert").getByText("Your work is not saved: Storage is turned off.").waitFor();
  await tab.example("A good skill");
  await tab.button("Back to your work").click();
  await tab.shows("A line of my own.");
});
