// Tar files, plain or gzipped, with their modes, symlinks and empty folders.
import { gzipSync } from "fflate";
import { createTarDecoder, packTar, type TarHeader } from "modern-tar";
import { bytesOf, contentOf, type Entry, type Files, isFolder, sizeGuard } from "../files.ts";
import { PERMISSIONS } from "../modes.ts";

export const plain = { read: (archive: Uint8Array) => read(streamOf(archive)), write };

export const gzipped = {
  read: (archive: Uint8Array) => read(streamOf(archive).pipeThrough(new DecompressionStream("gzip"))),
  write: async (files: Files, compress: boolean) => gzipSync(await write(files), { level: compress ? 6 : 0 }),
};

function streamOf(bytes: Uint8Array) {
  return new Blob([bytes as Uint8Array<ArrayBuffer>]).stream();
}

async function read(stream: ReadableStream<Uint8Array>): Promise<[string, Entry][]> {
  const reader = stream.pipeThrough(createTarDecoder({ strict: true })).getReader();
  const admit = sizeGuard();
  const entries: [string, Entry][] = [];
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    const { header, body } = next.value;
    admit(header.type === "directory", header.size);
    entries.push([header.name, toEntry(header, new Uint8Array(await new Response(body).arrayBuffer()))]);
  }
  return entries;
}

function toEntry({ name, type, mode = 0, linkname = "" }: TarHeader, bytes: Uint8Array): Entry {
  if (type === "file") return { content: contentOf(bytes), mode: mode & PERMISSIONS };
  if (type === "directory") return { folder: true, mode: mode & PERMISSIONS };
  if (type === "symlink") return { symlink: linkname };
  throw new Error(`entry "${name}" is not a file, a folder or a symlink`);
}

function write(files: Files): Promise<Uint8Array> {
  const entries = Array.from(files, ([name, entry]): { header: TarHeader; body?: Uint8Array } => {
    if ("symlink" in entry) return { header: { name, type: "symlink", size: 0, linkname: entry.symlink } };
    if (isFolder(entry)) return { header: { name: `${name}/`, type: "directory", size: 0, mode: entry.mode } };
    const body = bytesOf(entry);
    return { header: { name, type: "file", size: body.length, mode: entry.mode }, body };
  });
  return packTar(entries);
}
