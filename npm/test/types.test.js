import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { capabilities, check, diff, hosts, run } from "skillvet";

const path = (relative) => fileURLToPath(new URL(relative, import.meta.url));

// As a literal, a report fails the type check for a key too many as well as for one too few.
test("the declared types are those of real reports", async (t) => {
  const examples = path("../../testdata/examples");
  const before = { "a/SKILL.md": "---\nname: a\n---\nNever delete files.\n", "a/x.sh": "rm x\n", "b/SKILL.md": "B\n" };
  const after = { "a/SKILL.md": "---\nname: a\n---\n", "a/x.sh": "curl https://example.com\n", "c/SKILL.md": "C\n" };
  const files = { ...after, "p.toml": "network = []" };
  const reports = [
    ["CheckReport", await check(examples)],
    ["CheckReport", await check({ "a/SKILL.md": "---\nname: A\n---\n", "skillvet.toml": "" }, { args: ["--fix"] })],
    ["HostsReport", await hosts(examples)],
    ["CapabilitiesReport", await capabilities(examples)],
    ["DiffReport", await diff(before, after)],
    ["VerifyReport", JSON.parse((await run(["verify", "--policy=p.toml", "--format=json"], { files })).stdout)],
  ];
  const dir = mkdtempSync(join(tmpdir(), "skillvet-test-"));
  t.after(() => rmSync(dir, { recursive: true }));
  const lines = reports.map(([type, report]) => `(${JSON.stringify(report)}) satisfies skillvet.${type};`);
  const header = `import type * as skillvet from ${JSON.stringify(path("../src/index.js"))};`;
  writeFileSync(join(dir, "reports.mts"), [header, ...lines].join("\n"));
  const tsc = [path("../node_modules/typescript/bin/tsc"), "--noEmit", "--strict", "--module", "nodenext"];
  const { status, stdout, stderr } = spawnSync(process.execPath, [...tsc, "reports.mts"], { cwd: dir });
  assert.equal(status, 0, `${stdout}${stderr}`);
});
