import { MAX_LINKS, systemError, TYPE } from "./system.js";
import { decodeText } from "./text.js";

/** @import { FileEntry, Files, WrittenFile } from "./index.js" */
/** @import { Volume } from "./system.js" */
/** @typedef {{name: string, mode: number, data: Uint8Array, target?: string, children?: Map<string, Entry>}} Entry */

const DEFAULT_MODE = 0o644;
const OWNER_WRITE = 0o200;
const PERMISSIONS = 0o777;
const encoder = new TextEncoder();

/**
 * Makes a volume of in-memory files. It never changes the caller's map or bytes.
 *
 * @param {Files} files
 * @param {string} [cwd]
 * @returns {Volume & {written: () => Record<string, WrittenFile>}}
 */
export function memoryVolume(files, cwd = ".") {
  const root = folder(".");
  const entries = fileEntries(files);
  for (const [path, file] of entries) add(root, path, file);
  const modesKnown = entries.some(([, file]) => /** @type {{mode?: number}} */ (file).mode !== undefined);
  const dir = clean(cwd);
  /** @type {Set<Entry>} */
  const changed = new Set();
  const describe = (/** @type {Entry} */ { mode, data }) => ({ mode, size: data.length });

  /** @type {Volume["chmod"]} */
  const chmod = (name, mode) => {
    const entry = find(root, name);
    entry.mode = (entry.mode & TYPE.mask) | mode;
    changed.add(entry);
  };
  return {
    dir,
    home: "",
    path: (typed) => clean(typed.startsWith("/") ? typed : `${dir}/${typed}`),
    stat: (name) => describe(find(root, name)),
    lstat: (name) => describe(find(root, name, { follow: false })),
    readdir: (name) => Array.from(childrenOf(find(root, name)), ([base, { mode }]) => ({ name: base, mode })),
    readlink(name) {
      const { target } = find(root, name, { follow: false });
      if (target === undefined) throw systemError("EINVAL");
      return target;
    },
    read: (name, offset, length) => find(root, name).data.subarray(offset, offset + length),
    write(name, data) {
      const entry = find(root, name, { create: true });
      if (entry.children) throw systemError("EISDIR");
      if (!(entry.mode & OWNER_WRITE)) throw systemError("EACCES");
      entry.data = data;
      changed.add(entry);
    },
    chmod: modesKnown ? chmod : undefined,
    written: () =>
      Object.fromEntries(
        Array.from(changed, ({ name, mode, data }) => {
          const content = decodeText(data) ?? data;
          return [name, modesKnown ? { content, mode: mode & PERMISSIONS } : { content }];
        }),
      ),
  };
}

/**
 * @param {Files} files
 * @returns {[string, FileEntry][]}
 */
export function fileEntries(files) {
  if (files instanceof Map) return [...files];
  // A URL or a promise has no entries, and would pass as a tree without skills.
  if (Object.prototype.toString.call(files) !== "[object Object]") {
    throw new TypeError("files must be a plain object or a Map");
  }
  return Object.entries(files);
}

/** @param {string} path */
function clean(path) {
  const parts = [];
  for (const part of path.split("/")) {
    if (part === "..") parts.pop();
    else if (part !== "" && part !== ".") parts.push(part);
  }
  return parts.join("/") || ".";
}

/**
 * @param {string} name
 * @returns {Entry}
 */
function folder(name) {
  return { name, mode: TYPE.folder | 0o755, data: new Uint8Array(), children: new Map() };
}

/** @param {FileEntry} file */
function isFolder(file) {
  return /** @type {{folder?: true}} */ (file)?.folder === true;
}

/**
 * @param {string} name
 * @param {FileEntry} file
 * @returns {Entry}
 */
function toEntry(name, file) {
  if (typeof file === "string" || ArrayBuffer.isView(file)) return toEntry(name, { content: file });
  if (isFolder(file)) return folder(name);
  const {
    content,
    mode = DEFAULT_MODE,
    symlink,
  } = /** @type {Partial<WrittenFile> & {symlink?: string}} */ (file ?? {});
  if (typeof symlink === "string") {
    return { name, mode: TYPE.symlink | PERMISSIONS, data: encoder.encode(symlink), target: symlink };
  }
  const data = typeof content === "string" ? encoder.encode(content) : content;
  if (!ArrayBuffer.isView(data)) {
    throw new TypeError(`file "${name}" must be a string, a Uint8Array, {content, mode}, {symlink} or {folder}`);
  }
  return { name, mode: TYPE.file | (mode & PERMISSIONS), data };
}

/**
 * @param {Entry} root
 * @param {string} path
 * @param {FileEntry} file
 */
function add(root, path, file) {
  const name = clean(path);
  if (name === "." || path.split("/").includes("..")) throw new TypeError(`"${path}" is not a path inside the files`);
  const parts = name.split("/");
  let parent = root;
  parts.forEach((part, i) => {
    const isLast = i === parts.length - 1;
    const existing = childrenOf(parent).get(part);
    if (existing && ((isLast && !isFolder(file)) || !existing.children)) {
      throw new TypeError(`"${path}" collides with "${existing.name}"`);
    }
    const entry = existing ?? (isLast ? toEntry(name, file) : folder(parts.slice(0, i + 1).join("/")));
    childrenOf(parent).set(part, entry);
    parent = entry;
  });
}

/** @param {Entry} entry */
function childrenOf({ children }) {
  if (!children) throw systemError("ENOTDIR");
  return children;
}

/**
 * Walks a name as a kernel would.
 *
 * @param {Entry} root
 * @param {string} name
 * @param {{follow?: boolean, create?: boolean}} [last] What to do if the last part is a symlink, or missing.
 */
function find(root, name, { follow = true, create = false } = {}) {
  const trail = [root];
  const pending = name.split("/").reverse();
  let links = 0;
  for (let part = pending.pop(); part !== undefined; part = pending.pop()) {
    const parent = trail[trail.length - 1];
    const children = childrenOf(parent);
    if (part === ".." && trail.length > 1) trail.pop();
    if (part === ".." || part === "." || part === "") continue;
    if (create && pending.length === 0 && !children.has(part)) {
      children.set(part, toEntry(clean(`${parent.name}/${part}`), ""));
    }
    const entry = children.get(part);
    if (!entry) throw systemError("ENOENT");
    if (entry.target === undefined || (!follow && pending.length === 0)) {
      trail.push(entry);
      continue;
    }
    if (++links > MAX_LINKS) throw systemError("ELOOP");
    if (entry.target.startsWith("/")) trail.length = 1;
    pending.push(...entry.target.split("/").reverse());
  }
  return trail[trail.length - 1];
}
