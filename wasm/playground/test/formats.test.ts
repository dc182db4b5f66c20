import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { difference, fromDocument, rangeOf, toDocument } from "../src/editor/document.ts";
import { createFiles, type Entry, MAX_BYTES, MAX_FILES } from "../src/files.ts";
import { fromArgs } from "../src/settings.ts";
import { MAX_LINK_LENGTH, pack, unpack } from "../src/transfer/share.ts";
import { readZip, writeZip } from "../src/transfer/zip.ts";
import type { Work } from "../src/work.ts";

const link = (stored: unknown) => deflateSync(JSON.stringify(stored)).toString("base64url");

test("a link of version 1 opens, and survives being shared again", async () => {
  const work = await unpack(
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
    old: new Map(),
    settings: { presets: ["spec"], hosts: ["codex", "gemini"], flags: ["--strict"] },
    view: "compare",
    path: "a/c",
  });
  assert.deepEqual(await unpack(await pack(work)), work);
});

test("a link that is damaged, too long or too new is refused", async () => {
  const valid = { version: 1, files: [], args: [] };
  await assert.rejects(unpack("%%"), /damaged/);
  await assert.rejects(unpack(link(null)), /damaged/);
  await assert.rejects(unpack(link({ ...valid, files: [{ path: "a", text: 1 }] })), /damaged/);
  await assert.rejects(unpack(link({ ...valid, files: [{ path: "../a", text: "" }] })), /not a relative path/);
  await assert.rejects(unpack(link({ ...valid, version: 2 })), /newer playground/);
  await assert.rejects(unpack("A".repeat(MAX_LINK_LENGTH + 1)), /a link holds 64,000/);

  const noise = createHash("shake256", { outputLength: MAX_LINK_LENGTH }).digest();
  const large: Work = { files: new Map([["a", { content: noise }]]), settings: fromArgs([]), view: "findings" };
  await assert.rejects(pack(large), /a link holds 64,000/);
});

test("a zip entry that is larger than it declares is refused", async () => {
  const zip = await writeZip(new Map([["a", { content: new Uint8Array(1 << 20) }]]));
  const bytes = Buffer.from(await zip.arrayBuffer());
  const size = Buffer.of(0, 0, 0x10, 0);
  for (let at = bytes.indexOf(size); at >= 0; at = bytes.indexOf(size)) bytes.writeUInt32LE(10, at);
  await assert.rejects(readZip(new Blob([bytes])), /entry "a" cannot be read \(Invalid uncompressed size/);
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
