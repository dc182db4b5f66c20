import assert from "node:assert/strict";
import { test } from "node:test";
import { joinData } from "../join-data.js";

/** A module that exports one page of memory as "m", with these bytes as its data section. */
const withData = (data) =>
  Uint8Array.of(0, 0x61, 0x73, 0x6d, 1, 0, 0, 0, 5, 3, 1, 0, 1, 7, 5, 1, 1, 0x6d, 2, 0, 11, data.length, ...data);

const memoryOf = (bytes) => new Uint8Array(new WebAssembly.Instance(new WebAssembly.Module(bytes)).exports.m.buffer);

test("joining segments, in any order, leaves the same memory", () => {
  const at300 = [0, 0x41, 0xac, 0x02, 0x0b, 2, 7, 8];
  const at1 = [0, 0x41, 1, 0x0b, 1, 9];
  const module = withData([2, ...at300, ...at1]);
  const joined = joinData(module);
  assert.deepEqual(memoryOf(joined), memoryOf(module));
  assert.deepEqual([...joined.subarray(20, 24)], [11, 0xb5, 0x02, 1]);
});

test("a segment that Go does not write is refused", () => {
  assert.throws(() => joinData(withData([1, 1, 2, 7, 8])), /unknown kind of data segment/);
});
