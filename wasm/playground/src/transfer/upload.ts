// Turns what the user picked or dropped into a tree of files.
import { baseName, checkSize, contentOf, createFiles, type Entry, type Files, textOf } from "../files.ts";

/** A file from the user's disk, with its path from the folder above whatever was chosen. */
export interface Upload {
  path: string;
  file: File;
}

const ARCHIVE = /\.(zip|skill)$/i;

// Of a repository's own folder only HEAD stays, which is enough to mark the repository's root.
const LEFT_OUT = /(^|\/)(__MACOSX(\/|$)|\.DS_Store$|\.git\/(?!HEAD$))/;

export function picked(files: Iterable<File>): Upload[] {
  const uploads = Array.from(files, (file) => ({ path: file.webkitRelativePath || file.name, file }));
  return uploads.filter(({ path }) => !LEFT_OUT.test(path));
}

/** Lists a drop. It must be called during the event, after which the browser empties `transfer`. */
export async function dropped(transfer: DataTransfer): Promise<Upload[]> {
  const pending = Array.from(transfer.items, (item) => item.webkitGetAsEntry()).filter((entry) => entry !== null);
  if (!pending.some((entry) => entry.isDirectory)) return picked(transfer.files);
  const uploads: Upload[] = [];
  for (let entry = pending.pop(); entry; entry = pending.pop()) {
    const path = entry.fullPath.slice(1);
    if (LEFT_OUT.test(path)) continue;
    if (entry.isDirectory) pending.push(...(await children(entry as FileSystemDirectoryEntry)));
    else uploads.push({ path, file: await new Promise((...settle) => (entry as FileSystemFileEntry).file(...settle)) });
    checkSize(uploads.length, 0);
  }
  return uploads;
}

async function children(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const entries: FileSystemEntry[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((...settle) => reader.readEntries(...settle));
    if (batch.length === 0) return entries;
    entries.push(...batch);
    checkSize(entries.length, 0);
  }
}

export async function readUploads(uploads: Upload[]): Promise<Files> {
  const bytes = uploads.reduce((sum, { file }) => sum + file.size, 0);
  checkSize(uploads.length, bytes);
  let files: Files = new Map();
  const loose: [string, Entry][] = [];
  for (const { path, file } of uploads) {
    if (path === baseName(path) && ARCHIVE.test(path)) files = createFiles([...files, ...(await readArchive(file))]);
    else loose.push([path, { content: contentOf(new Uint8Array(await file.arrayBuffer())) }]);
  }
  files = createFiles([...files, ...inFolder(loose, "skill")]);
  if (files.size === 0) throw new Error("there are no files in it");
  return files;
}

async function readArchive(archive: File): Promise<[string, Entry][]> {
  const { readZip } = await import("./zip.ts");
  const entries = (await readZip(archive)).filter(([path]) => !LEFT_OUT.test(path));
  return inFolder(entries, archive.name.replace(ARCHIVE, "") || "skill");
}

/**
 * Leaves no file at the root, where a skillvet.toml would configure its own review. A skill that
 * came without a folder gets one of its own name, so that it draws no finding for ours.
 */
function inFolder(entries: [string, Entry][], fallback: string): [string, Entry][] {
  if (entries.every(([path]) => path.includes("/"))) return entries;
  const skill = textOf(entries.find(([path]) => path.toLowerCase() === "skill.md")?.[1]);
  const folder = skill?.match(/^name:[ \t]*["']?([\p{L}\p{N}_-]+)["']?[ \t]*$/mu)?.[1] ?? fallback;
  return entries.map(([path, entry]) => [`${folder}/${path}`, entry]);
}
