import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { check } from "skillvet";

const CALLS = 20;

setFlagsFromString("--expose-gc");
const collectGarbage = runInNewContext("gc");

test("repeated calls compile once, and hold on to no instance or timer", async () => {
  const { compile, instantiate } = WebAssembly;
  let compilations = 0;
  const memories = [];
  // Not t.mock, whose record of calls would keep the instances alive.
  WebAssembly.compile = (bytes) => {
    compilations++;
    return compile(bytes);
  };
  WebAssembly.instantiate = async (module, imports) => {
    const instance = await instantiate(module, imports);
    memories.push(new WeakRef(instance.exports.mem));
    return instance;
  };

  for (let call = 0; call < CALLS; call++) {
    assert.equal((await check({ "pdf/SKILL.md": "No frontmatter.\n" })).passed, false);
  }
  assert.equal(compilations, 1);
  assert.equal(memories.length, CALLS);
  assert.ok(!process.getActiveResourcesInfo().includes("Timeout"));

  await setImmediate();
  collectGarbage();
  // V8's own caches may still refer to the latest.
  assert.equal(memories.slice(0, -1).filter((memory) => memory.deref()).length, 0);
});
