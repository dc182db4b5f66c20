import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { pack, unpack } from "../src/archive/formats.ts";
import * as zip from "../src/archive/zip.ts";
import { difference, fromDocument, rangeOf, toDocument } from "../src/editor/document.ts";
import { edited } from "../src/edits.ts";
import { createFiles, type Entry, FORMATS, MAX_BYTES, MAX_FILES } from "../src/files.ts";
import { fromArgs } from "../src/settings.ts";
import { fromFragment, MAX_LINK_LENGTH, toFragment } from "../src/transfer/share.ts";
import type { Work } from "../src/work.ts";

const link = (stored: unknown) => deflateSync(JSON.stringify(stored)).toString("base64url");

test("a link of version 1 opens, and survives being shared again", async () => {
  const work = await fromFragment(
    link({
      version: 1,
      files: [
        { path: "a/SKILL.md", mode: 0o644, text: "\ufeffé\r\n" },
        { path: "a/b.png", base64: "-_8" },
        { path: "a/c", symlink: "b.png" },
      ],
      old: [],
      args: ["--preset", "spec", "--host=codex,gemini", "--strict"],
      view: "compare",
      path: "a/c",
    }),
  );
  assert.deepEqual(work, {
    files: new Map<string, Entry>([
      ["a/SKILL.md", { content: "\ufeffé\r\n", mode: 0o644 }],
      ["a/b.png", { content: Uint8Array.of(0xfb, 0xff), mode: undefined }],
      ["a/c", { symlink: "b.png" }],
    ]),
    opened: false,
    old: new Map(),
    settings: { presets: ["spec"], hosts: ["codex", "gemini"], flags: ["--strict"] },
    view: "compare",
    path: "a/c",
  });
  assert.deepEqual(await fromFragment(await toFragment(work)), work);
});

test("a link of version 2 keeps archives and empty folders", async () => {
  const files = [
    { path: "a.zip", folder: true, archive: "zip" },
    { path: "a.zip/out", folder: true, mode: 0o755 },
  ];
  const work = await fromFragment(link({ version: 2, files, opened: true, args: [] }));
  assert.equal(work.opened, true);
  assert.deepEqual(Object.fromEntries(work.files), {
    "a.zip": { folder: true, archive: { format: "zip" } },
    "a.zip/out": { folder: true, mode: 0o755 },
  });
  assert.deepEqual(await fromFragment(await toFragment(work)), work);
});

for (const format of FORMATS) {
  const name = `a.${format}`;
  test(`every kind of entry survives ${name}, which is packed anew only after an edit`, async () => {
    const files = new Map<string, Entry>([
      [name, { folder: true, archive: { format } }],
      [`${name}/__proto__`, { content: "é\r\n", mode: 0o600 }],
      [`${name}/${"long é/".repeat(40)}a`, { content: Uint8Array.of(0xff), mode: 0o755 }],
      [`${name}/link`, { symlink: "../a" }],
      [`${name}/out`, { folder: true, mode: 0o700 }],
    ]);
    for (const compress of [false, true]) {
      const original = await pack(files, name, compress);
      const opened = await unpack(name, original);
      assert.deepEqual([...opened].slice(1), [...files].slice(1));
      assert.equal(await pack(opened, name, true), original);
      const changed = edited(opened, new Map([[`${name}/link`, undefined]]));
      assert.ok(!(await unpack(name, await pack(changed, name, true))).has(`${name}/link`));
    }
  });
}

test("a link that is damaged, too long or too new is refused", async () => {
  const valid = { version: 1, files: [], args: [] };
  await assert.rejects(fromFragment("%%"), /damaged/);
  await assert.rejects(fromFragment(link(null)), /damaged/);
  await assert.rejects(fromFragment(link({ ...valid, files: [{ path: "a", text: 1 }] })), /damaged/);
  await assert.rejects(fromFragment(link({ ...valid, files: [{ path: "../a", text: "" }] })), /not a relative path/);
  await assert.rejects(fromFragment(link({ ...valid, version: 3 })), /newer playground/);
  await assert.rejects(fromFragment("A".repeat(MAX_LINK_LENGTH + 1)), /a link holds 64,000/);

  const noise = createHash("shake256", { outputLength: MAX_LINK_LENGTH }).digest();
  const large: Work = { files: new Map([["a", { content: noise }]]), settings: fromArgs([]), view: "findings" };
  await assert.rejects(toFragment(large), /a link holds 64,000/);
});

test("a zip entry that is larger than it declares is refused", async () => {
  const bytes = Buffer.from(await zip.write(new Map([["a", { content: new Uint8Array(1 << 20) }]]), true));
  const size = Buffer.of(0, 0, 0x10, 0);
  for (let at = bytes.indexOf(size); at >= 0; at = bytes.indexOf(size)) bytes.writeUInt32LE(10, at);
  await assert.rejects(zip.read(new Uint8Array(bytes)), /entry "a" cannot be read \(Invalid uncompressed size/);
});

test("a tree may reach each limit, but not pass it", () => {
  const many = (length: number) => Array.from({ length }, (_, i) => [`a/${i}`, { content: "" }] as const);
  assert.equal(createFiles(many(MAX_FILES)).size, MAX_FILES);
  assert.throws(() => createFiles(many(MAX_FILES + 1)), /at most 5,000 files/);
  assert.equal(createFiles([["a", { content: new Uint8Array(MAX_BYTES) }]]).size, 1);
  assert.throws(() => createFiles([["a", { content: new Uint8Array(MAX_BYTES + 1) }]]), /at most 32 MiB/);
  assert.equal(createFiles([[`${"a/".repeat(99)}b`, { content: "" }]]).size, 1);
  assert.throws(() => createFiles([[`${"a/".repeat(100)}b`, { content: "" }]]), /at most 100 levels/);
});

test("any line endings pass through the editor unchanged", () => {
  const texts = ["", "a", "a\nb\n", "a\r\nb\r\n", "a\r\nb\n", "a\rb", "a\r\r\nb", "\ufeffa\u2028b", "a🙂", "a🙃"];
  for (const text of texts) {
    assert.equal(fromDocument(toDocument(text), text), text);
    for (const before of texts.map(toDocument)) {
      const { from, to, insert } = difference(before, toDocument(text));
      assert.equal(fromDocument(before.replace(from, to, insert), text), text);
    }
  }
});

test("columns count code points after a byte-order mark, and stop at the end of the text", () => {
  const doc = toDocument("\ufeff🙂ab\r\ncd");
  assert.deepEqual(rangeOf(doc, { path: "", line: 1, column: 2, end_line: 2, end_column: 2 }), { from: 3, to: 7 });
  assert.deepEqual(rangeOf(doc, { path: "", line: 9, column: 9 }), { from: 8, to: 8 });
});
