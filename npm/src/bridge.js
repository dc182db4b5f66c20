// The JavaScript half of wasm/bridge.go, which describes the messages.
import { createGo } from "../dist/go.js";
import { pack, unpack } from "./message.js";
import { pendingOperations } from "./pending.js";
import { ERROR_TEXT, errorCode, TYPE } from "./system.js";
import { decodeName, recorder } from "./text.js";

/** @import { System, Volume } from "./system.js" */
/** @typedef {(string | number | Uint8Array)[]} Fields */
/** @typedef {Record<string, (fields: Uint8Array[]) => Fields | void>} Operations */

const WASM_PAGE_SIZE = 65536;

/**
 * Runs one command line and returns its exit status. Each run has an instance of its own, so nothing
 * carries over to the next, not even from a crash.
 *
 * @param {WebAssembly.Module} module
 * @param {readonly string[]} args
 * @param {System} system
 * @param {number} [reserve] Bytes of memory to add before the run starts.
 * @returns {Promise<number>}
 */
export async function execute(module, args, system, reserve = 0) {
  /** @type {number | undefined} */
  let status;
  const pending = pendingOperations(slowOperations(system));
  /** @type {Operations} */
  const operations = {
    ...pending.operations,
    ...processOperations(system),
    ...fileOperations(system.volume),
    args: () => [...args],
    finish: ([code]) => {
      status = number(code);
    },
  };
  const runtimeOutput = recorder();
  const go = createGo({ ...goGlobals(runtimeOutput.write), whenSettled: pending.whenSettled });
  go.exit = () => {};

  let reply = pack([]);
  const memory = () => /** @type {WebAssembly.Memory} */ (instance.exports.mem).buffer;
  const skillvet = {
    send: (/** @type {number} */ address, /** @type {number} */ size) => {
      reply = pack(answer(operations, unpack(new Uint8Array(memory(), address >>> 0, size >>> 0))));
      return reply.size;
    },
    receive: (/** @type {number} */ address) => reply.copyTo(memory(), address >>> 0),
  };
  const instance = await WebAssembly.instantiate(module, { ...go.importObject, skillvet });
  try {
    /** @type {WebAssembly.Memory} */ (instance.exports.mem).grow(reserve / WASM_PAGE_SIZE);
    await Promise.race([go.run(instance), pending.crashed]);
  } catch (cause) {
    throw new Error(`skillvet crashed: ${cause}`, { cause });
  } finally {
    pending.abandon();
    // The runtime's timers would keep the instance, and Node, alive.
    for (const timer of go._scheduledTimeouts.values()) clearTimeout(timer);
  }
  if (status === undefined) throw new Error(`skillvet crashed: ${runtimeOutput.text()}`);
  return status;
}

/**
 * What the Go runtime and its syscall package look up in the global object.
 * @param {(bytes: Uint8Array) => void} write Takes the text of a panic.
 */
function goGlobals(write) {
  const fs = {
    constants: { O_WRONLY: -1, O_RDWR: -1, O_CREAT: -1, O_TRUNC: -1, O_APPEND: -1, O_EXCL: -1, O_DIRECTORY: -1 },
    writeSync: (/** @type {number} */ _fd, /** @type {Uint8Array} */ bytes) => write(bytes),
  };
  return { fs, crypto, performance, Array, Date, Object, TextDecoder, TextEncoder, Uint8Array };
}

/**
 * @param {System} system
 * @returns {Operations}
 */
function processOperations({ volume, env, stdin, stdout, stderr, get }) {
  const { git, chmod, reserve } = volume;
  const terminals = { stdoutIsTerminal: stdout.isTerminal, stderrIsTerminal: stderr.isTerminal };
  const features = { git, chmod, reserve, stdin, get, ...terminals };
  return {
    features: () => Object.entries(features).flatMap(([name, present]) => (present ? [name] : [])),
    getenv: ([name]) => [env[decodeName(name)] ?? ""],
    stdout: ([data]) => stdout.write(data),
    stderr: ([data]) => stderr.write(data),
    git: ([dir, stdin, ...args]) => git && [git.run(decodeName(dir), stdin, args.map(decodeName))],
    tempDir: () => git && [git.tempDir()],
    removeTempDir: ([name]) => git?.removeTempDir(decodeName(name)),
  };
}

/**
 * @param {System} system
 * @returns {import("./pending.js").SlowOperations}
 */
function slowOperations({ stdin, get }) {
  return {
    stdin: async ([length]) => stdin && [await stdin.read(number(length))],
    async get([url, agent, maxBytes, timeout]) {
      const response = await get?.(decodeName(url), decodeName(agent), number(maxBytes), number(timeout));
      return response && [response.status, response.body, ...response.headers.flat()];
    },
  };
}

/**
 * @param {Volume} volume
 * @returns {Operations}
 */
function fileOperations(volume) {
  const describe = (/** @type {import("./system.js").Info} */ { mode, size }) => [mode, size];
  return {
    dir: () => [volume.dir],
    home: () => [volume.home],
    path: ([typed]) => [volume.path(decodeName(typed))],
    stat: ([name]) => describe(volume.stat(decodeName(name))),
    lstat: ([name]) => describe(volume.lstat(decodeName(name))),
    readdir: ([name]) => volume.readdir(decodeName(name)).flatMap((entry) => [entry.name, entry.mode]),
    readlink: ([name]) => [volume.readlink(decodeName(name))],
    open: ([name, readAhead]) => {
      const { mode, size } = volume.stat(decodeName(name));
      if ((mode & TYPE.mask) === TYPE.folder) return [mode, size];
      if ((mode & TYPE.mask) !== TYPE.file) throw new Error("not a regular file");
      return [mode, size, volume.read(decodeName(name), 0, Math.min(size, number(readAhead)))];
    },
    read: ([name, offset, length]) => [volume.read(decodeName(name), number(offset), number(length))],
    write: ([name, data]) => volume.write(decodeName(name), data),
    reserve: ([name]) => volume.reserve?.(decodeName(name)),
    release: ([name]) => volume.release?.(decodeName(name)),
    chmod: ([name, mode]) => volume.chmod?.(decodeName(name), number(mode)),
  };
}

/** @param {Uint8Array} field */
function number(field) {
  return Number(decodeName(field));
}

/**
 * @param {Operations} operations
 * @param {Uint8Array[]} request
 * @returns {Fields}
 */
function answer(operations, [operation, ...fields]) {
  try {
    return ["", ...(operations[decodeName(operation)](fields) ?? [])];
  } catch (error) {
    // An exhausted stack is a crash, and must not pass for an unreadable file.
    if (error instanceof RangeError) throw error;
    const code = errorCode(error) ?? "EIO";
    return [code, ERROR_TEXT[code] ?? /** @type {Error} */ (error).message];
  }
}
