import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { readManual } from "../scripts/manual.ts";
import { DIST, filesIn } from "../scripts/places.ts";
import { DOWNLOAD_BUDGET, gzippedBytes } from "../scripts/size.ts";
import { RULE_REFERENCE_ADDRESS, RULES_ADDRESS, type Rule } from "../src/catalogue.ts";
import { inBrowser, onDisk, SITE } from "./site.ts";

const read = (address: string) => readFileSync(join(DIST, address), "utf8");
const allRules: Rule[] = JSON.parse(read(RULES_ADDRESS));
const rules = allRules.filter(({ skipped }) => !skipped);
const pages = filesIn(DIST).filter((address) => address.endsWith(".html"));

test("every page under docs/ is in the manual, in the README's order, with its links rewritten", () => {
  const root = onDisk({
    "README.md": "# Top\n\n[z](docs/z.md#two) [licence](LICENSE) [web](https://example.com/a.md) ![shot](docs/a.png)\n",
    "docs/index.md": "# The `index` command\n",
    "docs/more/deep.md": "[up](../../README.md) [side](../index.md) [here](#top)\n",
    "docs/z.md": "\ufeff# Z\r\n\r\n## Two\r\n\r\n## Two\r\n",
  });
  const manual = readManual({ root, url: "https://example.com/repo", rules: [] });
  assert.deepEqual(
    manual.map(({ address, title, html }) => [address, title, ...(html.match(/(?<=(href|src|id)=")[^"]*/g) ?? [])]),
    [
      [
        "manual.html",
        "Overview",
        "top",
        "docs/z.html#two",
        "https://example.com/repo/blob/HEAD/LICENSE",
        "https://example.com/a.md",
        "docs/a.png",
      ],
      ["docs/z.html", "Z", "z", "two", "two-1"],
      ["docs/index.html", "The index command", "the-index-command"],
      ["docs/more/deep.html", "deep", "../../manual.html", "../index.html", "#top"],
    ],
  );
});

test("every link within the site leads to a file, and to a heading that is in it", () => {
  const broken: string[] = [];
  for (const page of pages) {
    for (const [, link = ""] of read(page).matchAll(/<\w+ [^<>]*?\b(?:href|src)="([^"]*)"/g)) {
      const { href, hash } = new URL(link, SITE + page);
      if (!href.startsWith(SITE)) continue;
      const target = decodeURIComponent(href.slice(SITE.length).replace(/#.*/, ""));
      const id = hash.startsWith("#rule=") ? "" : decodeURIComponent(hash.slice(1));
      if (!existsSync(join(DIST, target)) || (id && !read(target).includes(`id="${id}"`)))
        broken.push(`${page}: ${link}`);
    }
  }
  assert.deepEqual(broken, []);
});

inBrowser("a finding leads to its rule, whose example opens with one click", async (tab) => {
  await tab.visit();
  await tab.finding("invalid-yaml").getByRole("link").click();
  await tab.page.waitForURL(`${SITE}${RULE_REFERENCE_ADDRESS}#invalid-yaml`);
  await tab.page.waitForLoadState();
  assert.equal(await tab.page.getByRole("link", { name: "Try the bad example" }).count(), rules.length);
  await tab.page.locator("#duplicate-key + p").getByRole("link", { name: "Try the bad example" }).click();
  assert.deepEqual(await tab.rules(), ["duplicate-key"]);
});

test("only a rule that needs git goes without an example to try", () => {
  const others = allRules.filter(({ skipped }) => skipped);
  const names = others.map(({ name }) => name);
  assert.deepEqual(names.sort(), ["dropped-trigger", "stale-import", "stale-path", "unknown-skill"]);
  for (const name of names) assert.ok(!read(RULE_REFERENCE_ADDRESS).includes(`#rule=${name}"`), name);
});

inBrowser("every rule's bad example shows the rule, and its good example does not", async (tab) => {
  await tab.visit();
  for (const { name } of rules) {
    for (const side of ["bad", "good"]) {
      await tab.page.goto(`${SITE}#rule=${name}&side=${side}`);
      await tab.page.getByText(`This is the ${side} example of ${name}.`).waitFor();
      const fired = (await tab.rules()).includes(name);
      assert.equal(await tab.page.getByTestId("summary").count(), 1, `${side} example of ${name} did not run`);
      assert.equal(fired, side === "bad", `${side} example of ${name}`);
    }
  }
});

inBrowser(
  "no page is wider than a phone",
  async (tab) => {
    for (const address of pages) {
      await (address === "index.html" ? tab.visit() : tab.page.goto(SITE + address));
      assert.equal(await tab.page.evaluate(() => document.documentElement.scrollWidth), 360, address);
    }
  },
  { viewport: { width: 360, height: 740 } },
);

inBrowser("the theme follows the system, and a choice holds across pages", async (tab) => {
  const background = () => tab.page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  await tab.visit();
  const light = await background();
  await tab.page.emulateMedia({ colorScheme: "dark" });
  assert.notEqual(await background(), light);
  await tab.button("Light or dark").click();
  await tab.page.goto(SITE + RULE_REFERENCE_ADDRESS);
  assert.equal(await background(), light);
});

inBrowser("the first screen downloads no more than its budget", async (tab) => {
  const addresses = new Set<string>();
  tab.page.context().on("request", (request) => addresses.add(request.url()));
  await tab.visit();
  assert.ok([...addresses].some((address) => address.endsWith(".wasm")));
  const bytes = await gzippedBytes(addresses);
  assert.ok(bytes <= DOWNLOAD_BUDGET, `${bytes} bytes`);
});
