import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { runGit } from "./git.js";
import { pathConverter } from "./paths.js";
import { TYPE } from "./system.js";
import { decodeName } from "./text.js";
import { forNode, readLink, writeFile } from "./write.js";

const { toName, toPath, toTarget } = pathConverter(path);
const locate = (/** @type {string} */ name) => forNode(toPath(name));

/**
 * Makes a volume of the whole machine.
 *
 * @param {string} cwd
 * @param {() => void} [beforeTemporary] Called before anything is created that must be removed again.
 * @returns {import("./system.js").Volume}
 */
export function diskVolume(cwd, beforeTemporary = () => {}) {
  const windows = process.platform === "win32";
  // Without symlinks in it, ".." means what it means to other programs.
  const dir = windows ? path.resolve(cwd) : fs.realpathSync(cwd);
  const home = process.env[windows ? "USERPROFILE" : "HOME"];
  const resolve = (/** @type {string} */ typed) => toName(path.resolve(dir, typed));
  return {
    dir: toName(dir),
    home: home ? resolve(home) : "",
    path: resolve,
    stat: (name) => fs.statSync(locate(name)),
    lstat: (name) => fs.lstatSync(locate(name)),
    readdir,
    readlink: (name) => toTarget(readLink(toPath(name))),
    read,
    write(name, data) {
      writeFile(toPath(name), data, beforeTemporary);
    },
    reserve(name) {
      // While it only waits for its turn, a run has nothing to clear away and stays interruptible.
      if (!fs.existsSync(locate(name))) beforeTemporary();
      fs.mkdirSync(locate(name));
    },
    release: (name) => fs.rmdirSync(locate(name)),
    chmod: windows ? undefined : (name, mode) => fs.chmodSync(locate(name), mode),
    git: {
      run: (name, stdin, args) => runGit(toPath(name), stdin, args),
      tempDir() {
        beforeTemporary();
        return toName(fs.mkdtempSync(path.resolve(os.tmpdir(), "skillvet-")));
      },
      removeTempDir: (name) => fs.rmSync(toPath(name), { recursive: true, force: true }),
    },
  };
}

/**
 * Bun gives no types with names as bytes, so bytes are asked for only where a name is not UTF-8.
 * @type {import("./system.js").Volume["readdir"]}
 */
function readdir(name) {
  const entries = fs.readdirSync(locate(name), { withFileTypes: true });
  if (!entries.some((entry) => entry.name.includes("\uFFFD"))) {
    return entries.map((entry) => ({ name: entry.name, mode: typeOf(entry) }));
  }
  return fs.readdirSync(locate(name), { encoding: "buffer" }).map((bytes) => {
    const child = decodeName(bytes);
    return { name: child, mode: typeOf(fs.lstatSync(locate(name === "." ? child : `${name}/${child}`))) };
  });
}

/** @param {fs.Dirent | fs.Stats} entry */
function typeOf(entry) {
  if (entry.isFile()) return TYPE.file;
  if (entry.isDirectory()) return TYPE.folder;
  if (entry.isSymbolicLink()) return TYPE.symlink;
  return entry.isFIFO() ? TYPE.fifo : 0;
}

/** Reused by every read that fits. Its length is readAhead in wasm/fs.go. */
const sharedBuffer = Buffer.allocUnsafeSlow(256 << 10);

/** @type {import("./system.js").Volume["read"]} */
function read(name, offset, length) {
  // O_NONBLOCK covers a file that turns into a FIFO between its stat and its opening.
  const fd = fs.openSync(locate(name), fs.constants.O_RDONLY | fs.constants.O_NONBLOCK);
  try {
    const data = length <= sharedBuffer.length ? sharedBuffer : Buffer.allocUnsafe(length);
    let filled = 0;
    while (filled < length) {
      const count = fs.readSync(fd, data, filled, length - filled, offset + filled);
      if (count === 0) break;
      filled += count;
    }
    return data.subarray(0, filled);
  } finally {
    fs.closeSync(fd);
  }
}
