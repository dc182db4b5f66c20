// The views say what matters first, and say what was left out.
import assert from "node:assert/strict";
import { join } from "node:path";
import { inBrowser, onDisk, skill } from "./site.ts";

const PHONE = { viewport: { width: 390, height: 740 } };

inBrowser("a skillvet.toml that is not read says so, and a mistake in one is underlined", async (tab) => {
  await tab.open({
    "SKILL.md": skill("sales", "Total each region of the export as [the guide](guide.md) says, and show the result.\n"),
  });
  await tab.button("New file").click();
  await tab.page.keyboard.type("skillvet.toml");
  await tab.page.keyboard.press("Enter");
  await tab.page.locator(".cm-focused").waitFor();
  await tab.type('[rules]\nbroken-link.severity = "off"\n');
  assert.deepEqual(await tab.rules(), ["broken-link"]);
  assert.equal(await tab.page.getByText("is not being read").count(), 2);

  await tab.button("Use this file").first().click();
  assert.deepEqual(await tab.rules(), []);
  assert.equal(await tab.page.getByText("is not being read").count(), 0);
  await tab.append('broken-lnik.severity = "off"');
  assert.equal(
    await tab.page
      .locator(".cm-lintRange-error")
      .first()
      .waitFor()
      .then(() => tab.underlined()),
    'broken-lnik.severity = "off"',
  );
});

inBrowser("Compare puts the changed skill first, and marks only its changed line at any depth", async (tab) => {
  const names = ["a", "b", "sales"];
  const collection = (folder: string, body?: string) =>
    Object.fromEntries(
      names.map((name) => [`${folder}/${name}/SKILL.md`, skill(name) + (name === "sales" && body ? body : "")]),
    );
  await tab.visit();
  await tab.view("Compare");
  await tab.pick("folder", join(onDisk(collection("v1")), "v1"), "Open old version");
  await tab.pick("folder", join(onDisk(collection("v2/deep/skills", "Round each total.")), "v2"));
  await tab.settled();
  assert.deepEqual(await tab.page.locator("li.skill > h3").allTextContents(), ["sales functional"]);
  await tab.page.getByText("2 skills unchanged").waitFor();
  await tab.row("v2/deep/skills/sales/SKILL.md").click();
  await tab.page.locator(".cm-changedLine").first().waitFor();
  assert.deepEqual(await tab.page.locator(".cm-changedLine").allTextContents(), ["Round each total."]);
});

inBrowser("what could not be analysed comes first, as an alarm", async (tab) => {
  await tab.open({
    "SKILL.md": skill("sales"),
    "a.sh": 'curl https://example.com/\neval "$(printf "$1" | base64 -d)"\n',
    "b.rb": "puts 1\n",
  });
  await tab.view("Capabilities");
  await tab.settled();
  assert.equal(await tab.page.locator("[data-capability] .badge").first().getAttribute("class"), "badge error");
  assert.equal((await tab.attributes("[data-capability]", "data-capability"))[0], "unanalysed");
});

inBrowser("a file that was not examined is named under Capabilities and Compare", async (tab) => {
  await tab.open({
    "SKILL.md": skill("sales", "Total each region with `scripts/total.rb`.\n"),
    "scripts/total.rb": "puts 1\n",
  });
  await tab.view("Compare");
  await tab.button("Use these files as old").click();
  await tab.row("sales/scripts/total.rb").click();
  await tab.append("puts 2");
  assert.notEqual(await tab.verdict(), "NO");
  for (const view of ["Compare", "Capabilities"]) {
    await tab.view(view);
    await tab.page.getByTestId("unexamined").getByText("sales/scripts/total.rb").waitFor();
  }
});

inBrowser("a plugin is counted, and a change to one of its hooks is shown", async (tab) => {
  await tab.visit("#example=plugin");
  await tab.page.getByTestId("summary").getByText("1 skill, 1 plugin, 1 agent, 1 command").waitFor();
  await tab.view("Capabilities");
  await tab.page
    .locator("li.skill", { hasText: "deploy-kit plugin" })
    .getByText("status.example.com")
    .first()
    .waitFor();
  await tab.view("Compare");
  await tab.button("Use these files as old").click();
  await tab.page.getByText("1 plugin and 1 skill unchanged").waitFor();
  await tab.editor.fill((await tab.text()).replace("git fetch --quiet", "curl https://example.org/"));
  await tab.page.locator("li.skill", { hasText: "deploy-kit plugin" }).waitFor();
  assert.notEqual(await tab.verdict(), "NO");
  await tab.page.locator(".reasons").getByText("example.org").first().waitFor();
});

inBrowser("a finding gives its reason, and leads to its other places", async (tab) => {
  const step = "Total each region as [the guide](guide.md) says.\n\n";
  await tab.open({ "SKILL.md": skill("sales", step + step), "docs/guide.md": "# Guide\n" });
  assert.deepEqual(await tab.rules(), ["broken-link"]);
  assert.match((await tab.finding("broken-link").textContent()) ?? "", /Why: \w/);
  assert.equal(await tab.underlined(), "guide.mdguide.md");
  await tab.button("sales/SKILL.md:8").click();
  await tab.page.locator(".cm-focused").waitFor();
  await tab.type("docs/guide.md");
  assert.match(await tab.text(), /\(guide\.md\) says\.\n\n.*\(docs\/guide\.md\)/);
});

inBrowser(
  "on a phone, the host that skips the skill is in sight, and the Hosts menu narrows the tab",
  async (tab) => {
    await tab.open({ "SKILL.md": skill("sales").replace("by region", "by <region>") });
    await tab.view("Hosts");
    await tab.settled();
    const first = tab.page.getByTestId("host-summary").locator("p").first();
    assert.match((await first.textContent()) ?? "", /^skipped claude\.ai/);
    const box = await first.boundingBox();
    assert.ok(box && box.y + box.height < PHONE.viewport.height);

    await tab.menu("Hosts");
    await tab.page.getByRole("checkbox", { name: "Codex" }).check();
    await tab.settled();
    assert.deepEqual(await tab.attributes("[data-host]", "data-host"), ["codex"]);
  },
  PHONE,
);

inBrowser(
  "on a phone, everything that is pressed is 44 pixels high",
  async (tab) => {
    await tab.visit();
    // A finding's message stretches over its whole row.
    const targets = tab.page.locator(":is(button:not(.message), summary, a, .switch, [role=treeitem]):visible");
    const small = await targets.evaluateAll((all) =>
      all.filter((each) => each.getBoundingClientRect().height < 44).map((each) => each.outerHTML),
    );
    assert.ok((await targets.count()) > 20);
    assert.deepEqual(small, []);
  },
  PHONE,
);
