// Undoes deletions, renames and fixes, each without touching what was typed since.
import { batch, computed, signal } from "@preact/signals";
import { changesBetween, edited } from "./edits.ts";
import { type Changes, createFiles } from "./files.ts";
import { attempt, change, type Notice, notice, work } from "./state.ts";
import type { Work } from "./work.ts";

interface Step {
  notice: Notice;
  before: Work;
  after: Work;
  changes: Changes;
}

const steps = signal<Step[]>([]);

/** The latest step whose files have not changed since. */
export const undoable = computed(() => {
  const { files, old } = work.value;
  return steps.value.findLast(
    ({ before, after, changes }) =>
      [...changes].every(([path, entry]) => files.get(path) === entry) &&
      (before.old === after.old || old === after.old),
  );
});

/** Changes part of the work, says so, and offers to undo it. */
export function changeUndoably(part: Partial<Work>, text: string): void {
  const before = work.value;
  batch(() => {
    change(part);
    notice.value = { text };
    const changes = changesBetween(before.files, work.value.files);
    steps.value = [...steps.value, { notice: notice.value, before, after: work.value, changes }];
  });
}

export function undo(): Promise<void> {
  return attempt("undo that", () => {
    const [step, now] = [undoable.value, work.value];
    if (!step) return;
    const { before, after } = step;
    const files =
      now.files === after.files
        ? before.files
        : createFiles(edited(now.files, changesBetween(after.files, before.files)));
    batch(() => {
      change({ files, old: before.old === after.old ? now.old : before.old, path: before.path });
      steps.value = steps.value.filter((other) => other !== step);
      notice.value = undefined;
    });
  });
}

export function forgetSteps(): void {
  steps.value = [];
}
