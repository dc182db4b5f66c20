// Zip files with their modes and symlinks. The page loads this module on first use.
import {
  BlobWriter,
  configure,
  ERR_UNSAFE_FILENAME,
  type FileEntry,
  Uint8ArrayReader,
  Uint8ArrayWriter,
  ZipReader,
  ZipWriter,
} from "@zip.js/zip.js/lib/zip-core-custom.js";
import { bytesOf, checkSize, contentOf, type Entry, type Files, PLAIN_MODE } from "../files.ts";
import { messageOf } from "../text.ts";

const MADE_BY = { dos: 0, unix: 3, macOS: 19 };
const ZIP_VERSION = 20;
const TYPE = { file: 0o100000, symlink: 0o120000 };
const PERMISSIONS = 0o777;

configure({ useWebWorkers: false });

export async function readZip(archive: Blob): Promise<[string, Entry][]> {
  // One read of the whole file, since each read of a part is a round trip to the browser's process.
  const packed = new Uint8ArrayReader(new Uint8Array(await archive.arrayBuffer()));
  const listed = await new ZipReader(packed, { checkCrc32: true }).getEntries().catch((error) => {
    throw messageOf(error) === ERR_UNSAFE_FILENAME
      ? new Error(`entry "${error.filename}" would be unpacked outside the archive's folder`)
      : new Error(`it is not a valid zip file (${messageOf(error)})`);
  });
  // Some Windows tools write backslashes, which unpackers take as separators.
  const entries = listed.filter((entry): entry is FileEntry => !entry.directory && !entry.filename.endsWith("\\"));
  // The reader stops at an entry's declared size, so the declared sizes can be trusted.
  const bytes = entries.reduce((sum, entry) => sum + entry.uncompressedSize, 0);
  checkSize(entries.length, bytes);
  const modesKnown = entries.every((entry) => [MADE_BY.unix, MADE_BY.macOS].includes(entry.versionMadeBy >> 8));
  const files: [string, Entry][] = [];
  for (const entry of entries) {
    const parts = entry.filename.split(/[/\\]/).filter((part) => part !== "" && part !== ".");
    files.push([parts.join("/"), await readEntry(entry, modesKnown)]);
  }
  return files;
}

async function readEntry(entry: FileEntry, modesKnown: boolean): Promise<Entry> {
  const bytes = await entry.getData(new Uint8ArrayWriter()).catch((error) => {
    throw new Error(`entry "${entry.filename}" cannot be read (${messageOf(error)})`);
  });
  if (entry.symlink) return { symlink: new TextDecoder().decode(bytes) };
  const mode = (entry.externalFileAttributes >>> 16) & PERMISSIONS || PLAIN_MODE;
  return { content: contentOf(bytes), mode: modesKnown ? mode : undefined };
}

export async function writeZip(files: Files): Promise<Blob> {
  // Modes that are not known must not come back as "not executable".
  const hasModes = [...files.values()].some((entry) => "symlink" in entry || entry.mode !== undefined);
  const writer = new ZipWriter(new BlobWriter("application/zip"));
  for (const [path, entry] of files) {
    const unixMode = "symlink" in entry ? TYPE.symlink | PERMISSIONS : TYPE.file | (entry.mode ?? PLAIN_MODE);
    const options = hasModes
      ? { unixMode }
      : { msDosCompatible: true, versionMadeBy: (MADE_BY.dos << 8) | ZIP_VERSION };
    await writer.add(path, new Uint8ArrayReader(bytesOf(entry)), options);
  }
  return writer.close();
}
