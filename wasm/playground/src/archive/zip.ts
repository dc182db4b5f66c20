// Zip files with their modes, symlinks and empty folders. zip.js reads them, since fflate does not
// tell modes; fflate writes them, eight times as fast, since an edited one is packed at each keystroke.
import {
  configure,
  ERR_UNSAFE_FILENAME,
  Uint8ArrayReader,
  Uint8ArrayWriter,
  type Entry as ZipEntry,
  ZipReader,
} from "@zip.js/zip.js/lib/zip-core-custom.js";
import { type Zippable, zipSync } from "fflate";
import { bytesOf, contentOf, type Entry, type Files, isFolder, sizeGuard } from "../files.ts";
import { EXECUTABLE_MODE, PERMISSIONS, PLAIN_MODE } from "../modes.ts";
import { messageOf } from "../text.ts";

const MADE_BY = { dos: 0, unix: 3, macOS: 19 };
const TYPE = { folder: 0o040000, file: 0o100000, symlink: 0o120000 };
const DOS_FOLDER = 0x10;

configure({ useWebWorkers: false });

export async function read(archive: Uint8Array): Promise<[string, Entry][]> {
  // Like skillvet, go by the central directory where an entry's own header differs.
  const options = { checkCrc32: true, checkLocalDirectory: false };
  const listed = await new ZipReader(new Uint8ArrayReader(archive), options).getEntries().catch((error) => {
    throw messageOf(error) === ERR_UNSAFE_FILENAME
      ? new Error(`entry "${error.filename}" would be unpacked outside the archive's folder`)
      : new Error(`it is not a valid zip file (${messageOf(error)})`);
  });
  // The reader stops at an entry's declared size, so the declared sizes can be trusted.
  const admit = sizeGuard();
  for (const entry of listed) admit(entry.directory, entry.uncompressedSize);
  const entries: [string, Entry][] = [];
  for (const entry of listed) entries.push([entry.filename, await readEntry(entry)]);
  return entries;
}

async function readEntry(entry: ZipEntry): Promise<Entry> {
  // Each entry says this for itself: git marks only executables and symlinks as made on Unix.
  const hasMode = [MADE_BY.unix, MADE_BY.macOS].includes(entry.versionMadeBy >> 8);
  const mode = (usual: number) => (hasMode ? (entry.externalFileAttributes >>> 16) & PERMISSIONS || usual : undefined);
  if (entry.directory || entry.filename.endsWith("\\")) return { folder: true, mode: mode(EXECUTABLE_MODE) };
  const bytes = await entry.getData(new Uint8ArrayWriter()).catch((error) => {
    throw new Error(`entry "${entry.filename}" cannot be read (${messageOf(error)})`);
  });
  if (entry.symlink) return { symlink: new TextDecoder().decode(bytes) };
  return { content: contentOf(bytes), mode: mode(PLAIN_MODE) };
}

export async function write(files: Files, compress: boolean): Promise<Uint8Array> {
  const entries: Zippable = {};
  for (const [path, entry] of files) {
    // fflate keeps names as the keys of a plain object, which cannot hold this one.
    const name = isFolder(entry) ? `${path}/` : path.replace(/^__proto__$/, "./$&");
    entries[name] = [bytesOf(entry), { ...attributesOf(entry), level: compress && !isFolder(entry) ? 6 : 0 }];
  }
  return zipSync(entries);
}

/** A mode that is not known must not come back as "not executable", so such an entry is marked as DOS's. */
function attributesOf(entry: Entry): { os: number; attrs: number } {
  if ("symlink" in entry) return { os: MADE_BY.unix, attrs: (TYPE.symlink | PERMISSIONS) << 16 };
  const [type, dos] = isFolder(entry) ? [TYPE.folder, DOS_FOLDER] : [TYPE.file, 0];
  if (entry.mode === undefined) return { os: MADE_BY.dos, attrs: dos };
  return { os: MADE_BY.unix, attrs: ((type | entry.mode) << 16) | dos };
}
