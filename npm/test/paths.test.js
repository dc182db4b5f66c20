import assert from "node:assert/strict";
import { posix, win32 } from "node:path";
import { test } from "node:test";
import { pathConverter } from "../src/paths.js";
import { decodeName, encodeName } from "../src/text.js";

const windows = pathConverter(win32);

test("Windows paths become slash-separated names under their volume", () => {
  for (const [typed, name, back] of [
    ["C:\\skills\\pdf", "C:/skills/pdf", "C:\\skills\\pdf"],
    ["c:/skills/../pdf/", "C:/pdf", "C:\\pdf"],
    ["D:\\", "D:", "D:\\"],
    ["\\\\?\\C:\\skills", "C:/skills", "C:\\skills"],
    ["\\\\server\\share\\a b", "\\\\server\\share/a b", "\\\\server\\share\\a b"],
    ["\\\\?\\UNC\\server\\share", "\\\\server\\share", "\\\\server\\share\\"],
  ]) {
    assert.equal(windows.toName(typed), name);
    assert.equal(windows.toPath(name), back);
  }
});

test("a name that Windows would read as something else does not exist", () => {
  for (const name of ["C:/skill/..\\..\\secret", "C:/skill/a.md:stream", "C:/skill/CON", ".git", "skills/a"]) {
    assert.throws(() => windows.toPath(name), { code: "ENOENT" }, name);
  }
  assert.equal(windows.toPath("C:/skill/console.md"), "C:\\skill\\console.md");
});

test("Windows symlink targets get slashes, and a leading one if absolute", () => {
  assert.equal(windows.toTarget("..\\common\\a.md"), "../common/a.md");
  assert.equal(windows.toTarget("\\\\?\\D:\\shared"), "/D:/shared");
});

test("elsewhere a backslash is part of a name", () => {
  const { toName, toPath } = pathConverter(posix);
  assert.equal(toName("/a\\b/"), "a\\b");
  assert.equal(toName("/"), ".");
  assert.equal(toPath("."), "/");
});

test("any bytes survive as a name", () => {
  for (const bytes of [[0xff], [0x61, 0xe9, 0x2f, 0xc3, 0xa9], [0xef, 0xbb, 0xbf, 0x61], [0xf0, 0x9f, 0x92, 0x80]]) {
    assert.deepEqual([...encodeName(decodeName(Uint8Array.from(bytes)))], bytes);
  }
});
