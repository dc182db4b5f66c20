// A tree of files as an immutable map, in the form that the package's API takes.
import { count } from "./text.ts";

export type Entry = { content: string | Uint8Array; mode?: number } | { symlink: string };
export type Files = ReadonlyMap<string, Entry>;

// Every check copies all files to the worker. Hosts take uploads of 30 MB, so any one skill fits.
export const MAX_FILES = 5000;
export const MAX_BYTES = 32 << 20;
// The same limit as for an archive on the command line.
const MAX_DEPTH = 100;

export const PLAIN_MODE = 0o644;
export const EXECUTABLE_MODE = 0o755;

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

export function checkSize(files: number, bytes: number): void {
  if (files > MAX_FILES) throw tooLarge(count(MAX_FILES, "file"));
  if (bytes > MAX_BYTES) throw tooLarge(`${MAX_BYTES >> 20} MiB`);
}

function tooLarge(limit: string): Error {
  return new Error(`the playground takes at most ${limit}; the command line takes more`);
}

/** Builds a tree. It throws for one that no disk could hold, or that is past the limits. */
export function createFiles(entries: Iterable<readonly [string, Entry]>): Files {
  const files = new Map<string, Entry>();
  let bytes = 0;
  for (const [path, entry] of entries) {
    checkPath(path);
    if (files.has(path)) throw new Error(`there is already a file "${path}"`);
    files.set(path, entry);
    bytes += bytesOf(entry).length;
    checkSize(files.size, bytes);
  }
  for (const path of files.keys()) {
    const clash = foldersOf(path).find((folder) => files.has(folder));
    if (clash) throw new Error(`"${clash}" cannot be both a file and a folder`);
  }
  return files;
}

function checkPath(path: string): void {
  const parts = path.split("/");
  if (parts.length > MAX_DEPTH) throw tooLarge(`${MAX_DEPTH} levels of folders`);
  if (parts.some((part) => part === "" || part === "." || part === ".." || part.includes("\0"))) {
    throw new Error(`"${path}" is not a relative path such as pdf/SKILL.md`);
  }
}

/** Returns the folders that hold a path, outermost first. */
export function foldersOf(path: string): string[] {
  return Array.from(path.matchAll(/\//g), (slash) => path.slice(0, slash.index));
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

export function within(place: string, path: string): boolean {
  return path === place || path.startsWith(`${place}/`);
}

export function movedPath(path: string, from: string, to: string): string {
  return within(from, path) ? to + path.slice(from.length) : path;
}

/** Returns the file to show first: the outermost SKILL.md, or else any. */
export function mainFile(files: Files): string | undefined {
  const paths = [...files.keys()].sort((a, b) => foldersOf(a).length - foldersOf(b).length || a.localeCompare(b));
  return paths.find((path) => baseName(path).toLowerCase() === "skill.md") ?? paths[0];
}

export function textOf(entry: Entry | undefined): string | undefined {
  return entry && "content" in entry && typeof entry.content === "string" ? entry.content : undefined;
}

export function modeOf(entry: Entry | undefined): number | undefined {
  return entry && "content" in entry ? entry.mode : undefined;
}

export function bytesOf(entry: Entry): Uint8Array {
  const content = "symlink" in entry ? entry.symlink : entry.content;
  return typeof content === "string" ? encoder.encode(content) : content;
}

/** Returns bytes as text if they are UTF-8, with any byte-order mark, so that nothing is lost. */
export function contentOf(bytes: Uint8Array): string | Uint8Array {
  try {
    return decoder.decode(bytes);
  } catch {
    return bytes;
  }
}
