// Archives as other tools make and read them. None of this uses the page's own code.
import { execFileSync } from "node:child_process";
import { chmodSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Uint8ArrayReader, Uint8ArrayWriter, ZipReader, ZipWriter } from "@zip.js/zip.js";
import { onDisk } from "./site.ts";

/** A name that ends in a slash or a backslash is a folder. */
export type Contents = Record<string, string | Uint8Array>;

interface Layout {
  /** The Unix mode of an entry. Without it, the zip is as Windows makes it. */
  modeOf?(name: string): number;
}

/** Folders and shell scripts are executable. */
export const UNIX: Layout = {
  modeOf: (name) => (name.endsWith("/") ? 0o40755 : name.endsWith(".sh") ? 0o100755 : 0o100644),
};

export async function zip(name: string, contents: Contents, { modeOf }: Layout = {}): Promise<string> {
  // Finder writes UTF-8 names without the flag that says so.
  const options = { useWebWorkers: false, useUnicodeFileNames: !modeOf };
  const writer = new ZipWriter(new Uint8ArrayWriter(), options);
  for (const [path, content] of Object.entries(contents)) {
    const attributes = modeOf ? { unixMode: modeOf(path) } : { msDosCompatible: true, versionMadeBy: 20 };
    await writer.add(path, path.endsWith("/") ? undefined : new Uint8ArrayReader(Buffer.from(content)), attributes);
  }
  return join(onDisk({ [name]: await writer.close() }), name);
}

/** Packs files as GitHub does, with `git archive`. Shell scripts are executable. */
export function gitArchive(name: string, contents: Contents): string {
  const cwd = onDisk(contents);
  for (const path of Object.keys(contents)) if (path.endsWith(".sh")) chmodSync(join(cwd, path), 0o755);
  const git = (...args: string[]) =>
    execFileSync("git", ["-c", "core.autocrlf=false", ...args], { cwd, encoding: "utf8" });
  git("init", "--quiet");
  git("add", ".");
  const path = join(onDisk({}), name);
  git("archive", "--prefix=repo-main/", "--output", path, git("write-tree").trim());
  return path;
}

/** Returns each entry's bytes, and its Unix mode if it has one. */
export async function entriesOf(path: string): Promise<Record<string, { bytes: Buffer; mode?: number }>> {
  const reader = new ZipReader(new Uint8ArrayReader(new Uint8Array(readFileSync(path))), { useWebWorkers: false });
  const entries = (await reader.getEntries()).map(async (entry) => {
    const bytes = Buffer.from(entry.directory ? [] : await entry.getData(new Uint8ArrayWriter()));
    const mode = entry.versionMadeBy >> 8 === 3 ? entry.externalFileAttributes >>> 16 : undefined;
    return [entry.filename.replaceAll("\\", "/"), { bytes, mode }];
  });
  return Object.fromEntries(await Promise.all(entries));
}
