// The state of the page. Components read these signals, and change them through actions.ts.
import { batch, computed, signal } from "@preact/signals";
import { type Files, mainFile } from "./files.ts";
import { fromArgs } from "./settings.ts";
import { messageOf } from "./text.ts";
import type { View, Work } from "./work.ts";

export const files = signal<Files>(new Map());
export const old = signal<Files | undefined>(undefined);
export const settings = signal(fromArgs([]));
export const view = signal<View>("findings");

const chosenPath = signal<string | undefined>(undefined);

/** The file in the editor. */
export const openPath = computed(() =>
  chosenPath.value !== undefined && files.value.has(chosenPath.value) ? chosenPath.value : mainFile(files.value),
);

/** Counts the times that other work was opened, which ends each file's undo history. */
export const generation = signal(0);

/** A place in a file. Lines and columns start at 1, and columns count code points. */
export interface Place {
  path: string;
  line?: number;
  column?: number;
  end_line?: number;
  end_column?: number;
}

/** The place that the editor is to go to. */
export const destination = signal<Place | undefined>(undefined);

export interface Notice {
  text: string;
  isError?: boolean;
  undo?: () => void;
}

export const notice = signal<Notice | undefined>(undefined);

export function openFile(path: string | undefined): void {
  chosenPath.value = path;
}

export function goTo(place: Place): void {
  batch(() => {
    openFile(place.path);
    destination.value = { ...place };
  });
}

export function currentWork(): Work {
  return { files: files.value, old: old.value, settings: settings.value, view: view.value, path: openPath.value };
}

export function setWork(work: Work): void {
  batch(() => {
    files.value = work.files;
    old.value = work.old;
    settings.value = work.settings;
    view.value = work.view;
    openFile(work.path);
    // An offer to undo must not outlive a later change, which it would discard.
    notice.value = undefined;
  });
}

/** Changes part of the work. With a `summary`, it says so and offers to undo. */
export function change(part: Partial<Work>, summary?: string): void {
  const before = currentWork();
  batch(() => {
    setWork({ ...before, ...part });
    if (summary) notice.value = { text: summary, undo: () => setWork(before) };
  });
}

/** Runs an action, and shows its failure as "Cannot <what>: <reason>". */
export async function attempt(what: string, action: () => Promise<void>): Promise<void> {
  try {
    await action();
  } catch (error) {
    notice.value = { text: `Cannot ${what}: ${messageOf(error)}.`, isError: true };
  }
}
