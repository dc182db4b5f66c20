// The user's pieces of work, and the queue that saves them. Nothing here ever writes over a newer save.
import { computed, signal } from "@preact/signals";
import { notice } from "../state.ts";
import { messageOf } from "../text.ts";
import type { Work } from "../work.ts";
import { deleteWork, describe, type Label, listLabels, readWork, writeWork } from "./database.ts";

/** A piece of work that this page has open, or has yet to save. */
export interface Draft {
  label: Label;
  work: Work;
  /** What the database holds at the label's revision. */
  saved?: Work;
}

const stored = signal<Label[]>([]);

/** Drafts stay here until they are written, so a failure to save loses nothing while the page is open. */
export const unsaved = signal<ReadonlySet<Draft>>(new Set());

/** Why the last attempt to save failed. */
export const saveFailure = signal<string | undefined>(undefined);

/** Every piece of work. The first is the one that the plain address opens. */
export const labels = computed(() => {
  const pending = Array.from(unsaved.value, ({ label, work }) => describe(label, work));
  const byId = new Map([...stored.value, ...pending].map((label) => [label.id, label]));
  return [...byId.values()].sort((a, b) => b.homeAt - a.homeAt || b.savedAt - a.savedAt);
});

let queue: Promise<unknown> = Promise.resolve();

function inTurn<T>(job: () => Promise<T>): Promise<T> {
  const result = queue.then(job);
  queue = result.catch(() => {});
  return result;
}

export function newLabel(origin?: string): Label {
  const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
  return { id, origin, title: "", fileCount: 0, revision: 0, savedAt: Date.now(), homeAt: 0 };
}

/** Where storage is turned off there is nothing to list, and the first save says so. */
export function refreshLabels(): Promise<void> {
  return inTurn(async () => {
    stored.value = await listLabels().catch(() => []);
  });
}

export function load(id: string): Promise<Draft | undefined> {
  return inTurn(async () => {
    const pending = [...unsaved.value].find(({ label }) => label.id === id);
    if (pending) return pending;
    const found = await readWork(id);
    return found && { ...found, saved: found.work };
  });
}

/** Saves a draft's latest work. With `asHome`, the plain address opens it from now on. */
export function save(draft: Draft, asHome: boolean): Promise<void> {
  unsaved.value = new Set(unsaved.value).add(draft);
  return inTurn(async () => {
    if (!unsaved.value.has(draft)) return;
    if (asHome) draft.label = { ...draft.label, homeAt: Date.now() };
    const { work } = draft;
    try {
      await write(draft, work);
      stored.value = await listLabels();
      saveFailure.value = undefined;
      if (draft.work === work) forget(draft.label.id);
    } catch (error) {
      saveFailure.value = messageOf(error);
    }
  });
}

async function write(draft: Draft, work: Work): Promise<void> {
  const label = await writeWork(draft.label, work, draft.saved);
  if (label) return void Object.assign(draft, { label, saved: work });
  if (work.files === draft.saved?.files && work.old === draft.saved.old) return;
  Object.assign(draft, { label: { ...newLabel("another tab"), homeAt: draft.label.homeAt }, saved: undefined });
  notice.value = {
    text: "Another tab has changed these files too. Both versions are under Your work.",
    tone: "warning",
  };
  return write(draft, work);
}

function forget(id: string): void {
  unsaved.value = new Set([...unsaved.value].filter(({ label }) => label.id !== id));
}

export function discard(id: string): Promise<void> {
  return inTurn(async () => {
    forget(id);
    if (stored.value.some((label) => label.id === id)) await deleteWork(id);
    stored.value = stored.value.filter((label) => label.id !== id);
  });
}
