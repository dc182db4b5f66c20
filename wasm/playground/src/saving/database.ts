// The user's work in the browser's IndexedDB. Each file is a record, so a keystroke writes only one.
import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import { changesBetween } from "../edits.ts";
import { type Entry, type Files, filePaths } from "../files.ts";
import { titleOf, type Work } from "../work.ts";

/** What is known of a piece of work without reading its files. */
export interface Label {
  id: string;
  title: string;
  /** The example or link that it began as. */
  origin?: string;
  fileCount: number;
  /** Counts the changes to its files, so that a page can tell that another has saved since. */
  revision: number;
  savedAt: number;
  /** When it was last used at the plain address, or 0. */
  homeAt: number;
}

type Side = "files" | "old";

interface Schema extends DBSchema {
  works: { key: string; value: Label & { choices: Omit<Work, Side> } };
  entries: { key: [string, Side, string]; value: { path: string; entry: Entry } };
}

const NO_FILES: Files = new Map();

let connection: Promise<IDBPDatabase<Schema>> | undefined;

function database(): Promise<IDBPDatabase<Schema>> {
  connection ??= openDB<Schema>("skillvet", 1, {
    upgrade(created) {
      created.createObjectStore("works", { keyPath: "id" });
      created.createObjectStore("entries");
    },
    terminated: () => (connection = undefined),
  });
  return connection;
}

// An array sorts after every string, so this is every key that starts with the prefix.
const startingWith = (...prefix: string[]) => IDBKeyRange.bound(prefix, [...prefix, []]);

export async function listLabels(): Promise<Label[]> {
  return (await database()).getAll("works");
}

export async function readWork(id: string): Promise<{ label: Label; work: Work } | undefined> {
  const transaction = (await database()).transaction(["works", "entries"]);
  const readSide = async (side: Side) => {
    const records = await transaction.objectStore("entries").getAll(startingWith(id, side));
    return new Map(records.map(({ path, entry }) => [path, entry]));
  };
  const [label, files, old] = await Promise.all([
    transaction.objectStore("works").get(id),
    readSide("files"),
    readSide("old"),
  ]);
  return label && { label, work: { ...label.choices, files, old: old.size > 0 ? old : undefined } };
}

export function describe(label: Label, { files }: Work): Label {
  return { ...label, title: titleOf(files), fileCount: filePaths(files).length };
}

/**
 * Writes what differs from `saved`, all or nothing, and returns the new label. It writes and returns
 * nothing if another page has changed or deleted the work since.
 */
export async function writeWork(label: Label, work: Work, saved?: Work): Promise<Label | undefined> {
  const transaction = (await database()).transaction(["works", "entries"], "readwrite");
  const [works, entries] = [transaction.objectStore("works"), transaction.objectStore("entries")];
  const stored = await works.get(label.id);
  if (saved && stored?.revision !== label.revision) return undefined;

  const writes = (["files", "old"] as const).flatMap((side) =>
    Array.from(changesBetween(saved?.[side] ?? NO_FILES, work[side] ?? NO_FILES), ([path, entry]) =>
      entry ? entries.put({ path, entry }, [label.id, side, path]) : entries.delete([label.id, side, path]),
    ),
  );
  const next = describe(
    writes.length > 0 ? { ...label, revision: label.revision + 1, savedAt: Date.now() } : label,
    work,
  );
  const { files, old, ...choices } = work;
  await Promise.all([...writes, works.put({ ...next, choices }), transaction.done]);
  return next;
}

export async function deleteWork(id: string): Promise<void> {
  const transaction = (await database()).transaction(["works", "entries"], "readwrite");
  await Promise.all([
    transaction.objectStore("works").delete(id),
    transaction.objectStore("entries").delete(startingWith(id)),
    transaction.done,
  ]);
}
