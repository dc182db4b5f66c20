// Turns what the user picked or dropped into a tree of files.
import { isArchive, unpack } from "../archive/formats.ts";
import * as commands from "../engine/commands.ts";
import {
  bytesOf,
  checkSize,
  contentOf,
  createFiles,
  type Entry,
  type Files,
  inFolder,
  isFile,
  sizeGuard,
  topOf,
} from "../files.ts";
import { messageOf } from "../text.ts";

/** A file or an empty folder from the user's disk, with its path from the folder above whatever was chosen. */
export interface Upload {
  path: string;
  file?: File;
}

export interface Opened {
  files: Files;
  /** What the user would not expect, in full sentences. */
  remarks: string[];
}

// Of a repository's own folder only HEAD stays, which is enough to mark the repository's root.
const GIT_DATA = /(^|\/)\.git\/(?!HEAD$)/;
const FOLDER_NAME = /^(?!\.\.?$)[^/\p{Cc}]{1,255}$/u;

export function picked(files: Iterable<File>): Upload[] {
  const uploads = Array.from(files, (file) => ({ path: file.webkitRelativePath || file.name, file }));
  return uploads.filter(({ path }) => !GIT_DATA.test(path));
}

/** Lists a drop. It must be called during the event, after which the browser empties `transfer`. */
export async function dropped(transfer: DataTransfer): Promise<Upload[]> {
  const pending = Array.from(transfer.items, (item) => item.webkitGetAsEntry()).filter((entry) => entry !== null);
  if (!pending.some((entry) => entry.isDirectory)) return picked(transfer.files);
  const uploads: Upload[] = [];
  const admit = sizeGuard();
  for (let entry = pending.pop(); entry; entry = pending.pop()) {
    const path = entry.fullPath.slice(1);
    if (GIT_DATA.test(path)) continue;
    admit(entry.isDirectory, 0);
    if (entry.isDirectory) {
      const inside = await children(entry as FileSystemDirectoryEntry);
      if (inside.length === 0) uploads.push({ path });
      pending.push(...inside);
    } else {
      uploads.push({ path, file: await new Promise((...settle) => (entry as FileSystemFileEntry).file(...settle)) });
    }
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

export async function readUploads(uploads: Upload[]): Promise<Opened> {
  const admit = sizeGuard();
  for (const { file } of uploads) admit(!file, file?.size ?? 0);
  if (!uploads.some(({ file }) => file)) throw new Error("there are no files in it");
  const entries: [string, Entry][] = [];
  for (const { path, file } of uploads) {
    entries.push([path, file ? { content: contentOf(new Uint8Array(await file.arrayBuffer())) } : { folder: true }]);
  }
  const given = createFiles(entries);
  const atTop = [...given].filter(([path, entry]) => isFile(entry) && path === topOf(path));
  if (!atTop.every(([path]) => isArchive(given, path))) return { files: await inNewFolder(given), remarks: [] };

  const opened: Opened = { files: given, remarks: [] };
  for (const [path, entry] of atTop) {
    try {
      const unpacked = await unpack(path, bytesOf(entry));
      opened.files = createFiles([...[...opened.files].filter(([other]) => other !== path), ...unpacked]);
    } catch (error) {
      opened.remarks.push(`${path} is checked as it is, but its files cannot be shown: ${messageOf(error)}.`);
    }
  }
  return opened;
}

/** Files that came without their folder get one with the skill's name, so that they draw no finding for ours. */
async function inNewFolder(files: Files): Promise<Files> {
  const main = [...files].find(([path]) => /^skill\b[^/]*\.md$/i.test(path))?.[1];
  const report = main && (await commands.hosts(new Map([["SKILL.md", main]]), []).catch(() => undefined));
  const name = report?.skills[0]?.name ?? "";
  return createFiles(inFolder(FOLDER_NAME.test(name) ? name : "skill", files));
}
