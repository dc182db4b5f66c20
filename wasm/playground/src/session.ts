// Keeps the work for as long as its tab lives, so that a visit to the manual or a reload loses nothing.
import { currentWork } from "./state.ts";
import { restore, store } from "./transfer/stored.ts";
import type { Work } from "./work.ts";

const KEY = "skillvet-work";

export function savedWork(): Work | undefined {
  try {
    const saved = sessionStorage.getItem(KEY);
    return saved ? restore(JSON.parse(saved)) : undefined;
  } catch {
    return undefined;
  }
}

export function saveOnLeaving(): void {
  // Phones fire no beforeunload, and only that event can ask the user to stay.
  addEventListener("pagehide", save);
  addEventListener("beforeunload", (event) => save() || event.preventDefault());
}

/** Fails where storage is turned off, or the work is past its quota. */
function save(): boolean {
  try {
    sessionStorage.removeItem(KEY);
    const work = currentWork();
    if (work.files.size > 0) sessionStorage.setItem(KEY, JSON.stringify(store(work)));
    return true;
  } catch {
    return false;
  }
}
