import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";

// The context has only what a worker in a browser has, and its imports must be the package's own files.
const inWorker = `
  import { readFileSync } from "node:fs";
  import vm from "node:vm";

  const fetch = async (url) => ({ ok: true, headers: new Map(), arrayBuffer: async () => readFileSync(new URL(url)) });
  const context = vm.createContext({ clearTimeout, crypto, fetch, performance, setTimeout, TextDecoder, TextEncoder, URL });
  const modules = {};
  const load = (url) =>
    (modules[url] ??= new vm.SourceTextModule(readFileSync(new URL(url), "utf8"), {
      context,
      identifier: url,
      initializeImportMeta: (meta) => Object.assign(meta, { url }),
    }));
  const entry = load(process.argv[1]);
  await entry.link((specifier, { identifier }) => load(new URL(specifier, identifier).href));
  await entry.evaluate();
  console.log(JSON.stringify(await entry.namespace.check({ "pdf/SKILL.md": "No frontmatter." })));`;

test("the browser entry needs nothing of Node", () => {
  const entry = new URL("../src/browser.js", import.meta.url).href;
  const flags = ["--no-warnings", "--experimental-vm-modules", "--input-type=module"];
  const { findings } = JSON.parse(execFileSync(process.execPath, [...flags, "--eval", inWorker, entry]));
  assert.ok(findings.some(({ rule }) => rule === "missing-frontmatter"));
});
