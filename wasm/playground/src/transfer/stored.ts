// The work as JSON. Share links hold this for ever, so every later release must read every version.
import { createFiles, type Entry, type Files, FORMATS, isFolder } from "../files.ts";
import { fromArgs, toArgs } from "../settings.ts";
import { VIEWS, type Work } from "../work.ts";

// Version 2 added folders, archives and `opened`.
const VERSION = 2;

interface StoredFile {
  path: string;
  mode?: number;
  text?: string;
  base64?: string;
  symlink?: string;
  folder?: true;
  /** The format, for a folder that stands for an archive. */
  archive?: string;
}

export interface StoredWork {
  version: number;
  files: StoredFile[];
  opened?: boolean;
  old?: StoredFile[];
  args: string[];
  view: string;
  path?: string;
}

export function store({ files, opened, old, settings, view, path }: Work): StoredWork {
  return {
    version: VERSION,
    files: storeFiles(files),
    opened,
    old: old && storeFiles(old),
    args: toArgs(settings),
    view,
    path,
  };
}

/** Reads stored work. It may come from a stranger's link, so its declared type is not trusted. */
export function restore(stored: StoredWork): Work {
  if (stored.version > VERSION) throw new Error("it was made by a newer playground");
  const files = restoreFiles(stored.files);
  return {
    files,
    opened: stored.opened === true,
    old: stored.old ? restoreFiles(stored.old) : undefined,
    settings: fromArgs(list(stored.args).map(text)),
    view: VIEWS.find((view) => view === stored.view) ?? "findings",
    path: stored.path !== undefined && files.has(stored.path) ? stored.path : undefined,
  };
}

function storeFiles(files: Files): StoredFile[] {
  return Array.from(files, ([path, entry]) => {
    if ("symlink" in entry) return { path, symlink: entry.symlink };
    if (isFolder(entry)) return { path, mode: entry.mode, folder: true, archive: entry.archive?.format };
    const { content, mode } = entry;
    return typeof content === "string" ? { path, mode, text: content } : { path, mode, base64: toBase64(content) };
  });
}

function restoreFiles(stored: StoredFile[]): Files {
  return createFiles(list(stored).map((file) => [text(file?.path), restoreEntry(file)]));
}

function restoreEntry(file: StoredFile): Entry {
  if (file.symlink !== undefined) return { symlink: text(file.symlink) };
  const mode = Number.isInteger(file.mode) ? file.mode : undefined;
  const format = FORMATS.find((each) => each === file.archive);
  if (format) return { folder: true, archive: { format } };
  if (file.folder) return { folder: true, mode };
  return { content: file.base64 === undefined ? text(file.text) : fromBase64(text(file.base64)), mode };
}

function text(value: unknown): string {
  if (typeof value !== "string") throw new Error("it is damaged");
  return value;
}

function list<T>(value: T[]): T[] {
  if (!Array.isArray(value)) throw new Error("it is damaged");
  return value;
}

/** Encodes in the URL-safe alphabet, without padding. */
export function toBase64(bytes: Uint8Array): string {
  const binary = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
  return btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export function fromBase64(encoded: string): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(atob(encoded.replaceAll("-", "+").replaceAll("_", "/")), (char) => char.charCodeAt(0));
}
