// An archive shows as a folder of its own name, as it does in skillvet's reports. The page unpacks it
// only to show and edit it: skillvet is always given an archive, and judges it as it does on disk.
import { bytesOf, contentsOf, createFiles, type Entry, type Files, inFolder, isFolder, topOf } from "../files.ts";

interface Format {
  read(archive: Uint8Array): Promise<[string, Entry][]>;
  /** Without `compress` it may be larger, and quicker to make. */
  write(files: Files, compress: boolean): Promise<Uint8Array>;
}

const FORMATS: [RegExp, () => Promise<Format>][] = [
  [/\.(zip|skill)$/i, () => import("./zip.ts")],
  [/\.(tar\.gz|tgz)$/i, () => import("./tar.ts")],
];

/** Returns what loads the format of an archive with this name, or nothing for any other name. */
export function formatOf(name: string): (() => Promise<Format>) | undefined {
  return FORMATS.find(([pattern]) => pattern.test(name))?.[1];
}

function loadFormat(name: string): Promise<Format> {
  return formatOf(name)?.() ?? Promise.reject(new Error(`"${name}" is not the name of an archive`));
}

/** Returns the folders that stand for archives. */
export function archiveNames(files: Files): string[] {
  const marked = [...files].filter(([, entry]) => isFolder(entry) && entry.archive).map(([path]) => path);
  return marked.filter((path) => path === topOf(path) && formatOf(path));
}

/** Returns the folder that stands for an archive. It throws unless it can hold every entry. */
export async function unpack(name: string, original: Uint8Array): Promise<Files> {
  const entries = (await (await loadFormat(name)).read(original))
    .map(([path, entry]) => [cleanPath(path), entry] as const)
    .filter(([path, entry]) => path !== "" || !isFolder(entry));
  const contents = inFolder(name, createFiles(entries));
  return new Map([[name, { folder: true, archive: { original } }], ...contents]);
}

/** Takes out the parts "." and doubled slashes. A path that starts at the root stays so, and is refused. */
function cleanPath(path: string): string {
  const parts = path.split("/").filter((part, i) => part !== "." && (part !== "" || i === 0));
  return parts.join("/");
}

/** Returns an archive as it came, or packed anew if it was edited. */
export async function pack(files: Files, name: string, compress: boolean): Promise<Uint8Array> {
  const entry = files.get(name) as Entry;
  if (!isFolder(entry)) return bytesOf(entry);
  return entry.archive?.original ?? (await loadFormat(name)).write(contentsOf(files, name), compress);
}

/** Returns the files as they would be on disk, with each archive as one file. */
export async function packAll(files: Files): Promise<Files> {
  const names = archiveNames(files);
  const packed = new Map([...files].filter(([path]) => !names.includes(topOf(path))));
  for (const name of names) packed.set(name, { content: await pack(files, name, false) });
  return packed;
}
