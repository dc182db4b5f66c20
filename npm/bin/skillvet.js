#!/usr/bin/env node
import { readFileSync } from "node:fs";
import { constants } from "node:os";
import { isatty } from "node:tty";
import { setFlagsFromString } from "node:v8";
import { execute } from "../src/bridge.js";
import { diskVolume } from "../src/disk.js";
import { get } from "../src/http.js";
import { standardInput } from "../src/stdin.js";
import { writeAll } from "../src/write.js";

const STATUS_CANNOT_RUN = 2;
/** Added to a signal's number, the status that shells report for a process it killed. */
const STATUS_SIGNAL = 128;
/** Go grows its memory in small steps, and V8 collects garbage at each. Untouched pages cost nothing. */
const RESERVED_BYTES = 320 << 20;

/**
 * Pipes and files are written synchronously, so nothing is cut off and a full disk is an error. A
 * terminal goes through Node's stream, which knows the Windows console.
 *
 * @param {1 | 2} fd
 * @returns {import("../src/system.js").Stream}
 */
function stream(fd) {
  if (!isatty(fd)) return { write: (bytes) => writeAll(fd, bytes) };
  const terminal = fd === 1 ? process.stdout : process.stderr;
  return { isTerminal: true, write: (bytes) => void terminal.write(bytes) };
}

let holdingInterrupts = false;

// A run never yields to the event loop, so a handler postpones the signal until the run has ended
// and removed its temporary files. Until there is one, a signal ends the process at once.
function holdInterrupts() {
  if (holdingInterrupts) return;
  holdingInterrupts = true;
  for (const signal of /** @type {const} */ (["SIGINT", "SIGTERM", "SIGHUP"])) {
    process.once(signal, () => {
      process.exitCode = STATUS_SIGNAL + constants.signals[signal];
    });
  }
  setImmediate(() => setImmediate(() => {}));
}

// By default V8 spends longer optimising Go's huge functions than a run lasts, and Node waits for it
// before exiting. The flags are process-wide, so the API leaves them alone. Bun has no V8, and Deno
// has a V8 of its own.
if (!process.versions.bun && !process.versions.deno) {
  setFlagsFromString("--wasm-tiering-budget=60000000");
  setFlagsFromString("--wasm-lazy-validation");
}

const stdin = standardInput();
try {
  const module = new WebAssembly.Module(readFileSync(new URL("../dist/skillvet.wasm", import.meta.url)));
  const volume = diskVolume(process.cwd(), holdInterrupts);
  const system = { volume, env: process.env, stdin, stdout: stream(1), stderr: stream(2), get };
  process.exitCode = await execute(module, process.argv.slice(2), system, RESERVED_BYTES);
} catch (error) {
  console.error(`skillvet: ${/** @type {Error} */ (error).message.replace(/^skillvet /, "")}`);
  process.exitCode = STATUS_CANNOT_RUN;
} finally {
  stdin.close();
}
