// Every change to a tree of files is made here, so that archives and undo histories keep up with it.
import { formatOf } from "./archive/formats.ts";
import { type Changes, createFiles, type Entry, type Files, isFolder, movedPath, topOf, within } from "./files.ts";

const identities = new WeakMap<Entry, object>();

/** Returns a key that stays the same while a file is edited or renamed, and that no other file has. */
export function identityOf(entry: Entry): object {
  if (!identities.has(entry)) identities.set(entry, {});
  return identities.get(entry) as object;
}

export function edited(files: Files, changes: Changes): Files {
  const result = new Map(files);
  for (const [path, entry] of changes) {
    const replaced = files.get(path);
    if (entry && replaced && !identities.has(entry)) identities.set(entry, identityOf(replaced));
    if (entry) result.set(path, entry);
    else result.delete(path);
  }
  for (const top of new Set(Array.from(changes.keys(), topOf))) {
    const folder = result.get(top);
    if (isFolder(folder) && folder.archive?.original)
      result.set(top, { folder: true, archive: { format: folder.archive.format } });
  }
  return result;
}

/** Returns the changes that turn one tree into another. */
export function changesBetween(before: Files, after: Files): Changes {
  const paths = [...new Set([...before.keys(), ...after.keys()])];
  return new Map(paths.filter((path) => before.get(path) !== after.get(path)).map((path) => [path, after.get(path)]));
}

/** Moves a file or a folder. An archive stays one for as long as its outermost name is an archive's. */
export function moved(files: Files, from: string, to: string): Files {
  const source = files.get(from);
  const archive = isFolder(source) ? source.archive : undefined;
  const entries = [...files]
    .filter(([path]) => !archive || path !== from)
    .map(([path, entry]) => [movedPath(path, from, to), entry] as const);
  const format = archive && (topOf(to) === from ? archive.format : formatOf(topOf(to)));
  if (format) entries.unshift([topOf(to), { folder: true, archive: { format } }]);
  return edited(files, changesBetween(files, createFiles(entries)));
}

export function without(files: Files, place: string): Files {
  const gone = [...files.keys()].filter((path) => within(place, path));
  return edited(files, new Map(gone.map((path) => [path, undefined])));
}
