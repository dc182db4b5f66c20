// Whose files the page shows. An example or a shared link is only visited, and never takes the place
// of the user's work; at its first edit it becomes another piece of that work.
import { batch, effect, signal, untracked } from "@preact/signals";
import { notice, work } from "../state.ts";
import { forgetSteps } from "../undo.ts";
import type { Work } from "../work.ts";
import { type Draft, labels, load, newLabel, refreshLabels, save, unsaved } from "./drafts.ts";

export interface Visit {
  /** Completes "This is", such as "the good example". */
  title: string;
  /** What to know about it, in full sentences. */
  about: string;
  work: Work;
}

/** `isHome` says that the address is the plain one. */
export type Source = { visit: Visit } | { draft: Draft; isHome: boolean };

export const source = signal<Source | undefined>(undefined);

export function currentDraft(): Draft | undefined {
  return source.value && "draft" in source.value ? source.value.draft : undefined;
}

export function show(next: Source): void {
  batch(() => {
    source.value = next;
    work.value = "visit" in next ? next.visit.work : next.draft.work;
    notice.value = undefined;
    forgetSteps();
  });
}

/** Shows saved work, and reports whether there is any with this id. What is shown already keeps its undo history. */
export async function showSaved(id: string, isHome: boolean): Promise<boolean> {
  const [sourceBefore, workBefore] = [source.value, work.value];
  const draft = await load(id);
  if (!draft) return false;
  const shown = currentDraft();
  // The user may have gone on meanwhile.
  if (source.value !== sourceBefore || (shown?.label.id === id && work.value !== workBefore)) return true;
  if (shown?.label.id === id && shown.label.revision === draft.label.revision) source.value = { draft: shown, isHome };
  else show({ draft, isHome });
  return true;
}

/** Takes in what other tabs have saved. */
async function catchUp(): Promise<void> {
  await refreshLabels();
  const shown = source.value;
  if (!shown || !("draft" in shown)) return;
  const { id, revision } = shown.draft.label;
  if (labels.value.some((label) => label.id === id && label.revision > revision)) await showSaved(id, shown.isHome);
}

function onChange(now: Work): void {
  const shown = source.value;
  if (!shown) return;
  if ("draft" in shown) {
    if (shown.draft.work === now) return;
    shown.draft.work = now;
    void save(shown.draft, shown.isHome);
  } else if (now.files !== shown.visit.work.files || now.old !== shown.visit.work.old) {
    const next = { draft: { label: newLabel(shown.visit.title), work: now }, isHome: labels.value.length === 0 };
    source.value = next;
    void save(next.draft, next.isHome);
  }
}

export function keepSaving(): void {
  effect(() => {
    const now = work.value;
    untracked(() => onChange(now));
  });
  addEventListener("focus", catchUp);
  addEventListener("beforeunload", (event) => unsaved.value.size > 0 && event.preventDefault());
}
