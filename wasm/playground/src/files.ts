// A tree of files as an immutable map, in the form that the package's API takes.
import { count } from "./text.ts";

/** `mode` is absent where it is not known. */
export type Entry = { content: string | Uint8Array; mode?: number } | { symlink: string } | Folder;
export type Files = ReadonlyMap<string, Entry>;

/** A folder needs an entry only if it is empty, has a mode, or stands for an archive. */
export interface Folder {
  folder: true;
  mode?: number;
  /** Marks the contents of an archive. `original` is the archive as it came, until they change. */
  archive?: { format: Format; original?: Uint8Array };
}

export const FORMATS = ["zip", "tar", "tar.gz"] as const;
export type Format = (typeof FORMATS)[number];

/** The new entry of each path, or undefined to remove it. */
export type Changes = ReadonlyMap<string, Entry | undefined>;

// Every check copies all files to the worker. Hosts take uploads of 30 MB, so any one skill fits.
export const MAX_FILES = 5000;
export const MAX_BYTES = 32 << 20;
// The same limit as for an archive on the command line.
const MAX_DEPTH = 100;

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

export function checkSize(files: number, bytes: number, folders = 0): void {
  if (files > MAX_FILES) throw tooLarge(count(MAX_FILES, "file"));
  if (folders > MAX_FILES) throw tooLarge(count(MAX_FILES, "folder"));
  if (bytes > MAX_BYTES) throw tooLarge(`${MAX_BYTES >> 20} MiB`);
}

/** Returns a function to call for each entry as it is met, which throws once they pass a limit. */
export function sizeGuard(): (isFolder: boolean, size: number) => void {
  let [files, folders, bytes] = [0, 0, 0];
  return (isFolder, size) => {
    if (isFolder) folders++;
    else files++;
    bytes += size;
    checkSize(files, bytes, folders);
  };
}

function tooLarge(limit: string): Error {
  return new Error(`the playground takes at most ${limit}; the command line takes more`);
}

/** Builds a tree. It throws for one that no disk could hold, or that is past the limits. */
export function createFiles(entries: Iterable<readonly [string, Entry]>): Files {
  const files = new Map<string, Entry>();
  const admit = sizeGuard();
  for (const [path, entry] of entries) {
    checkPath(path);
    const other = files.get(path);
    if (other && !(isFolder(other) && isFolder(entry))) {
      throw new Error(`there is already a ${isFolder(other) ? "folder" : "file"} "${path}"`);
    }
    files.set(path, other ?? entry);
    admit(isFolder(entry), bytesOf(entry).length);
  }
  for (const path of files.keys()) {
    const clash = foldersOf(path).find((folder) => isFile(files.get(folder)));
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

export function isFolder(entry: Entry | undefined): entry is Folder {
  return entry !== undefined && "folder" in entry;
}

/** A symlink counts as a file. */
export function isFile(entry: Entry | undefined): boolean {
  return entry !== undefined && !isFolder(entry);
}

export function filePaths(files: Files): string[] {
  return [...files.keys()].filter((path) => isFile(files.get(path)));
}

/** Returns the folders that hold a path, outermost first. */
export function foldersOf(path: string): string[] {
  return Array.from(path.matchAll(/\//g), (slash) => path.slice(0, slash.index));
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

export function topOf(path: string): string {
  return path.split("/", 1)[0] as string;
}

/** Returns the names at the top of the tree. */
export function topNames(files: Files): string[] {
  return [...new Set(Array.from(files.keys(), topOf))].sort();
}

export function within(place: string, path: string): boolean {
  return path === place || path.startsWith(`${place}/`);
}

export function movedPath(path: string, from: string, to: string): string {
  return within(from, path) ? to + path.slice(from.length) : path;
}

export function inFolder<T>(folder: string, entries: Iterable<readonly [string, T]>): [string, T][] {
  return Array.from(entries, ([path, entry]) => [`${folder}/${path}`, entry]);
}

/** Returns what a folder holds, by paths from that folder. */
export function contentsOf(files: Files, folder: string): Files {
  const inside = [...files].filter(([path]) => path.startsWith(`${folder}/`));
  return new Map(inside.map(([path, entry]) => [path.slice(folder.length + 1), entry]));
}

/** Returns the file to show first: the outermost SKILL.md, or else any. */
export function mainFile(files: Files): string | undefined {
  const paths = filePaths(files).sort((a, b) => foldersOf(a).length - foldersOf(b).length || a.localeCompare(b));
  return paths.find((path) => baseName(path).toLowerCase() === "skill.md") ?? paths[0];
}

export function textOf(entry: Entry | undefined): string | undefined {
  return entry && "content" in entry && typeof entry.content === "string" ? entry.content : undefined;
}

export function bytesOf(entry: Entry): Uint8Array {
  const content = isFolder(entry) ? "" : "symlink" in entry ? entry.symlink : entry.content;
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
