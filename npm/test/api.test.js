import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { capabilities, check, diff, hosts, load, run } from "skillvet";
import { execute } from "../src/bridge.js";
import * as browser from "../src/browser.js";
import { memoryVolume } from "../src/memory.js";

const wasm = readFileSync(new URL("../dist/skillvet.wasm", import.meta.url));
const INTRO = "# PDF\n\nAsk for the answers, fill in each field, and show the result to the user.";
const skill = (body) =>
  `---\nname: pdf\ndescription: Fills in PDF forms. Use when the user has a form to complete.\n---\n${INTRO}\n\n${body}\n`;
const broken = { "pdf/SKILL.md": skill("Read [the guide](guide.md).") };
const rules = (report) => report.findings.map((finding) => finding.rule);

test("the package has the version that the command prints", async () => {
  const { version } = JSON.parse(readFileSync(new URL("../package.json", import.meta.url)));
  assert.ok((await run(["--version"])).stdout.split(/\s/).includes(version));
});

test("check gives one report for files in memory and on disk", async (t) => {
  const cwd = mkdtempSync(join(tmpdir(), "skillvet-test-"));
  t.after(() => rmSync(cwd, { recursive: true }));
  mkdirSync(join(cwd, "pdf"));
  writeFileSync(join(cwd, "pdf/SKILL.md"), broken["pdf/SKILL.md"]);
  const inMemory = await check(broken);
  assert.deepEqual(rules(inMemory), ["broken-link"]);
  assert.deepEqual((await check("pdf", { cwd })).findings, inMemory.findings);
  assert.deepEqual((await check(["pdf/SKILL.md"], { cwd })).findings, inMemory.findings);
});

test("a folder may be empty, and may be named after its files", async () => {
  const files = { "pdf/SKILL.md": skill("Save the form in [the folder](out/)."), pdf: { folder: true } };
  assert.deepEqual(rules(await check(files)), ["broken-link"]);
  assert.deepEqual(rules(await check({ ...files, "pdf/out": { folder: true } })), []);
  await assert.rejects(check({ pdf: { folder: true }, "./pdf": "" }), /collides/);
});

test("files may be a Map, bytes or symlinks", async () => {
  const files = new Map([
    ["./pdf/SKILL.md", new TextEncoder().encode(broken["pdf/SKILL.md"])],
    ["pdf/guide.md", { symlink: "real.md" }],
    ["pdf/real.md", { content: "# Guide\n" }],
  ]);
  assert.equal((await check(files)).passed, true);
});

test("flags and cwd reach the command", async () => {
  assert.equal((await check(broken, { args: ["--ignore", "broken-link"] })).passed, true);
  assert.equal((await check(broken, { cwd: "pdf" })).findings[0].path, "SKILL.md");
});

test("modes are judged only when given", async () => {
  const files = { "pdf/SKILL.md": skill("```sh\n./scripts/fill.sh\n```"), "pdf/scripts/fill.sh": "#!/bin/sh\n" };
  const withMode = (mode) => ({ ...files, "pdf/scripts/fill.sh": { content: "#!/bin/sh\n", mode } });
  assert.ok((await check(files)).skipped.some(({ rule }) => rule === "script-not-executable"));
  assert.deepEqual(rules(await check(withMode(0o644))), ["script-not-executable"]);
  assert.deepEqual(rules(await check(withMode(0o755))), []);
  const { written } = await run(["check", "--fix"], { files: withMode(0o644) });
  assert.deepEqual(written, { "pdf/scripts/fill.sh": { content: "#!/bin/sh\n", mode: 0o755 } });
});

test("run returns what was written and leaves its input alone", async () => {
  const files = Object.freeze({ ...broken, "pdf/Guide.md": "# Guide\n" });
  const { status, written } = await run(["check", "--fix"], { files });
  assert.equal(status, 0);
  assert.deepEqual(written, { "pdf/SKILL.md": { content: skill("Read [the guide](Guide.md).") } });
});

test("a run that cannot be made rejects, except from run", async () => {
  await assert.rejects(check("no-such-folder"), /no-such-folder/);
  await assert.rejects(check(broken, { args: ["--no-such-flag"] }), /no-such-flag/);
  assert.equal((await run(["check", "--no-such-flag"])).status, 2);
});

test("load takes a file URL as text", async () => {
  const loaded = await load(import.meta.resolve("skillvet/skillvet.wasm"));
  assert.equal((await loaded.check(broken)).passed, false);
});

test("malformed arguments are type errors", async () => {
  for (const files of [null, 7, { a: 7 }, { "../a": "" }, { a: "", "a/b": "" }, { a: "", "./a": "" }]) {
    await assert.rejects(check(files), TypeError);
  }
  for (const input of [new URL("file:///skills"), Promise.resolve(broken), []]) {
    await assert.rejects(check(input), TypeError);
  }
  await assert.rejects(check(broken, { strict: true }), /unknown option "strict"/);
  await assert.rejects(run("check"), TypeError);
  await assert.rejects(check(broken, { args: "--strict" }), TypeError);
  await assert.rejects(diff("old", {}), TypeError);
  await assert.rejects(browser.check("skills"), TypeError);
});

test("hosts, capabilities and diff return their reports", async () => {
  const before = { "pdf/SKILL.md": skill("Fill in the form.") };
  const after = { ...before, "pdf/scripts/send.sh": "#!/bin/sh\ncurl https://example.com\n" };
  assert.equal((await hosts(before)).skills[0].hosts.codex.status, "loads");
  assert.equal((await capabilities(after)).skills[0].capabilities[0].capability, "network");
  assert.equal((await diff(before, before)).verdict, "NO");
  assert.equal((await diff({}, before)).skills[0].status, "added");
  const { verdict, skills } = await diff(before, after);
  assert.equal(verdict, "YES");
  assert.equal(skills[0].gained[0].path, "new/pdf/scripts/send.sh");
});

test("load takes bytes, a module or a response of any type", async () => {
  const streamed = new Response(wasm, { headers: { "content-type": "application/wasm" } });
  for (const source of [wasm, WebAssembly.compile(wasm), new Response(wasm), streamed]) {
    assert.deepEqual(rules(await (await browser.load(source)).check(broken)), ["broken-link"]);
  }
  await assert.rejects(load(new Response("", { status: 404 })), /404/);
});

test("calls share nothing and leave nothing behind", async () => {
  const reports = await Promise.all([check(broken), check({}), check(broken)]);
  assert.deepEqual(reports.map(rules), [["broken-link"], [], ["broken-link"]]);
  assert.equal(globalThis.Go, undefined);
  assert.equal(globalThis.fs, undefined);
});

test("a crash rejects, and the module still works", async () => {
  const module = await WebAssembly.compile(wasm);
  const overflow = () => 1 + overflow();
  const stream = { write() {} };
  const system = { volume: { ...memoryVolume(broken), readdir: overflow }, env: {}, stdout: stream, stderr: stream };
  await assert.rejects(execute(module, ["check"], system), /skillvet crashed: RangeError/);
  assert.deepEqual(rules(await (await load(module)).check(broken)), ["broken-link"]);
});
