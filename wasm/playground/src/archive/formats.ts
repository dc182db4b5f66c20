// An archive shows as a folder of its own name, as it does in skillvet's reports. The page unpacks it
// only to show and edit it: skillvet is always given an archive, and judges it as it does on disk.
import {
  bytesOf,
  contentsOf,
  createFiles,
  type Entry,
  type Files,
  type Format,
  inFolder,
  isFolder,
  topOf,
} from "../files.ts";

interface Codec {
  read(archive: Uint8Array): Promise<[string, Entry][]>;
  /** Without `compress` it may be larger, and quicker to make. */
  write(files: Files, compress: boolean): Promise<Uint8Array>;
}

const FORMATS: { format: Format; name: RegExp; magic: string; magicAt: number }[] = [
  { format: "zip", name: /\.(zip|skill)$/i, magic: "PK\x03\x04", magicAt: 0 },
  { format: "tar.gz", name: /\.(tar\.gz|tgz)$/i, magic: "\x1f\x8b", magicAt: 0 },
  { format: "tar", name: /\.tar$/i, magic: "ustar", magicAt: 257 },
];

const CODECS: Record<Format, () => Promise<Codec>> = {
  zip: () => import("./zip.ts"),
  tar: async () => (await import("./tar.ts")).plain,
  "tar.gz": async () => (await import("./tar.ts")).gzipped,
};

// A version number, as in "sales-1.2", is no extension.
const EXTENSION = /\.\d*[^.\d][^.]*$/;

/** Tells an archive as skillvet does: by its extension or, if it has none, by its first bytes, which say how it is packed. */
export function formatOf(name: string, bytes: Uint8Array = new Uint8Array()): Format | undefined {
  const named = FORMATS.find((each) => each.name.test(name));
  if (!named && EXTENSION.test(name)) return undefined;
  const sniffed = FORMATS.find(
    ({ magic, magicAt }) => String.fromCharCode(...bytes.subarray(magicAt, magicAt + magic.length)) === magic,
  );
  return (sniffed ?? named)?.format;
}

/** Returns the folders that stand for archives. */
export function archiveNames(files: Files): string[] {
  return [...files]
    .filter(([path, entry]) => isFolder(entry) && entry.archive && path === topOf(path))
    .map(([path]) => path);
}

/** Reports whether a path is an archive at the top of the tree, unpacked or not. */
export function isArchive(files: Files, path: string): boolean {
  const entry = path === topOf(path) ? files.get(path) : undefined;
  return entry !== undefined && (isFolder(entry) ? entry.archive : formatOf(path, bytesOf(entry))) !== undefined;
}

/** Returns the folder that stands for an archive. It throws unless it can hold every entry. */
export async function unpack(name: string, original: Uint8Array): Promise<Files> {
  const format = formatOf(name, original);
  if (!format) throw new Error("it is not an archive");
  const entries = (await (await CODECS[format]()).read(original))
    .map(([path, entry]) => [cleanPath(path), entry] as const)
    .filter(([path, entry]) => path !== "" || !isFolder(entry));
  const contents = inFolder(name, createFiles(entries));
  return new Map([[name, { folder: true, archive: { format, original } }], ...contents]);
}

/** Takes out the parts "." and doubled slashes. A path that starts at the root stays so, and is refused. */
function cleanPath(path: string): string {
  // Some Windows tools write backslashes, which unpackers take as separators.
  const parts = path.split(/[/\\]/).filter((part, i) => part !== "." && (part !== "" || i === 0));
  return parts.join("/");
}

/** Returns an archive as it came, or packed anew if it was edited. */
export async function pack(files: Files, name: string, compress: boolean): Promise<Uint8Array> {
  const entry = files.get(name) as Entry;
  if (!isFolder(entry) || !entry.archive) return bytesOf(entry);
  return entry.archive.original ?? (await CODECS[entry.archive.format]()).write(contentsOf(files, name), compress);
}

/** Returns the files as they would be on disk, with each archive as one file. */
export async function packAll(files: Files): Promise<Files> {
  const names = archiveNames(files);
  const packed = new Map([...files].filter(([path]) => !names.includes(topOf(path))));
  for (const name of names) packed.set(name, { content: await pack(files, name, false) });
  return packed;
}
