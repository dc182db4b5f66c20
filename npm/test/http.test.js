import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { test } from "node:test";
import { get } from "../src/http.js";

test("get stops at its limits", async (t) => {
  const neverEnds = createServer((_, response) => response.write("0123456789")).listen(0, "127.0.0.1");
  t.after(() => neverEnds.close().closeAllConnections());
  await once(neverEnds, "listening");
  const url = `http://127.0.0.1:${neverEnds.address().port}/`;
  assert.equal(String((await get(url, "test", 4, 60_000)).body), "0123");
  await assert.rejects(get(url, "test", 100, 50), { message: "timed out" });
});
