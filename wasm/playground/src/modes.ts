// Which files are executable. A picked folder and a zip made on Windows do not say.
import { archiveNames } from "./archive/formats.ts";
import { type Changes, type Entry, type Files, isFolder, textOf, topOf } from "./files.ts";

export const PLAIN_MODE = 0o644;
export const EXECUTABLE_MODE = 0o755;
export const PERMISSIONS = 0o777;
const ANY_EXECUTE = 0o111;

const SCRIPT_NAME = /\.(sh|bash|zsh|py|[cm]?[jt]s|rb|pl)$/i;

export function modeOf(entry: Entry | undefined): number | undefined {
  return entry && "mode" in entry ? entry.mode : undefined;
}

export function isExecutable(entry: Entry | undefined): boolean {
  return ((modeOf(entry) ?? PLAIN_MODE) & ANY_EXECUTE) !== 0;
}

export function hasShebang(entry: Entry | undefined): boolean {
  return textOf(entry)?.startsWith("#!") ?? false;
}

/** Returns a test of whether a path's mode is known. Each archive answers for itself, and the other files together. */
export function modesKnownIn(files: Files): (path: string) => boolean {
  const archives = archiveNames(files);
  const groupOf = (path: string) => archives.find((name) => name === topOf(path));
  const known = new Set([...files].filter(([, entry]) => modeOf(entry) !== undefined).map(([path]) => groupOf(path)));
  return (path) => known.has(groupOf(path));
}

/** Returns the scripts of which nobody knows whether they are executable. */
export function scriptsWithoutModes(files: Files): string[] {
  const isKnown = modesKnownIn(files);
  const isScript = (path: string, entry: Entry) => "content" in entry && (hasShebang(entry) || SCRIPT_NAME.test(path));
  return [...files].filter(([path, entry]) => !isKnown(path) && isScript(path, entry)).map(([path]) => path);
}

/** Gives a mode to every entry whose mode is not known. */
export function modesFor(files: Files, executables: ReadonlySet<string>): Changes {
  const isKnown = modesKnownIn(files);
  const changes = new Map<string, Entry>();
  for (const [path, entry] of files) {
    if (isKnown(path) || "symlink" in entry) continue;
    changes.set(path, { ...entry, mode: isFolder(entry) || executables.has(path) ? EXECUTABLE_MODE : PLAIN_MODE });
  }
  return changes;
}
