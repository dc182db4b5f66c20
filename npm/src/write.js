import fs from "node:fs";
import { isAbsolute, sep } from "node:path";
import { errorCode, MAX_LINKS, systemError } from "./system.js";
import { decodeName, encodeName, hasEscapedBytes } from "./text.js";

const OWNER_WRITE = 0o200;
const STANDARD_STREAMS = [1, 2];

/**
 * Node takes a path that is not UTF-8 only as a Buffer.
 * @param {string} path
 */
export function forNode(path) {
  return hasEscapedBytes(path) ? Buffer.from(encodeName(path)) : path;
}

/**
 * Deno ignores an encoding that is not given as an option.
 * @param {string} path
 */
export function readLink(path) {
  return decodeName(fs.readlinkSync(forNode(path), { encoding: "buffer" }));
}

/**
 * Writes all of data, waiting while a pipe is full, and drops it if the reader has gone.
 *
 * @param {number} fd
 * @param {Uint8Array} data
 */
export function writeAll(fd, data) {
  for (let done = 0; done < data.length; ) {
    try {
      done += fs.writeSync(fd, data, done);
    } catch (error) {
      if (errorCode(error) === "EPIPE" || errorCode(error) === "EOF") return;
      if (errorCode(error) !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

/**
 * Creates or replaces a file atomically, by the rules of cmd/skillvet/write.go.
 *
 * @param {string} path
 * @param {Uint8Array} data
 * @param {() => void} beforeTemporary
 */
export function writeFile(path, data, beforeTemporary) {
  const existing = statIfExists(path);
  if (existing) {
    if (existing.isDirectory()) throw systemError("EISDIR");
    const stream = STANDARD_STREAMS.find((fd) => isSameFile(fs.fstatSync(fd, { bigint: true }), existing));
    if (stream) return writeAll(stream, data);
    if (!existing.isFile()) return withFile(path, fs.constants.O_WRONLY, (fd) => writeAll(fd, data));
    if (!(Number(existing.mode) & OWNER_WRITE)) throw systemError("EACCES");
    fs.accessSync(forNode(path), fs.constants.W_OK);
  }
  beforeTemporary();
  replace(followLinks(path), data, existing);
}

/** @param {string} path */
function statIfExists(path) {
  try {
    return fs.statSync(forNode(path), { bigint: true });
  } catch (error) {
    if (errorCode(error) === "ENOENT") return undefined;
    throw error;
  }
}

/**
 * @param {fs.BigIntStats} a
 * @param {fs.BigIntStats} b
 */
function isSameFile(a, b) {
  return a.ino !== 0n && a.ino === b.ino && a.dev === b.dev;
}

/**
 * @param {string} path
 * @param {Uint8Array} data
 * @param {fs.BigIntStats} [existing]
 */
function replace(path, data, existing) {
  const temp = `${folderOf(path)}.skillvet-${Math.random().toString(16).slice(2)}.tmp`;
  try {
    withFile(temp, "wx", (fd) => {
      if (existing) keepOwnerAndMode(fd, existing);
      writeAll(fd, data);
      fs.fsyncSync(fd);
    });
    fs.renameSync(forNode(temp), forNode(path));
  } finally {
    fs.rmSync(forNode(temp), { force: true });
  }
}

/**
 * @param {number} fd
 * @param {fs.BigIntStats} original
 */
function keepOwnerAndMode(fd, { uid, gid, mode }) {
  try {
    fs.fchownSync(fd, Number(uid), Number(gid));
  } catch {
    // Only root may give a file away.
  }
  fs.fchmodSync(fd, Number(mode) & 0o777);
}

/**
 * @param {string} path
 * @param {fs.OpenMode} flags
 * @param {(fd: number) => void} use
 */
function withFile(path, flags, use) {
  const fd = fs.openSync(forNode(path), flags);
  try {
    use(fd);
  } finally {
    fs.closeSync(fd);
  }
}

/** @param {string} path */
function followLinks(path) {
  for (let links = 0; links < MAX_LINKS; links++) {
    if (!fs.lstatSync(forNode(path), { throwIfNoEntry: false })?.isSymbolicLink()) return path;
    const target = readLink(path);
    path = isAbsolute(target) ? target : folderOf(path) + target;
  }
  throw systemError("ELOOP");
}

/**
 * Unlike dirname and join, this cleans nothing: ".." after a symlinked folder is the system's to resolve.
 * @param {string} path
 */
function folderOf(path) {
  return path.slice(0, path.lastIndexOf(sep) + 1);
}
