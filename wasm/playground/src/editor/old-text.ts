import { computed } from "@preact/signals";
import { movedPath, textOf, within } from "../files.ts";
import { comparison } from "../reports.ts";
import { old, openPath, view } from "../state.ts";

/**
 * The open file's text in the old version. The report says which old folder each skill was matched
 * with, wherever the two sit. A file that is in no skill or plugin was not compared, and has none.
 */
export const oldText = computed(() => {
  const report = comparison.outcome.value?.report;
  if (view.value !== "compare" || !old.value || !openPath.value || !report) return undefined;
  const path = `new/${openPath.value}`;
  const owner = [...report.skills, ...report.plugins]
    .filter((skill) => skill.status !== "removed" && within(skill.path, path))
    .sort((a, b) => b.path.length - a.path.length)[0];
  if (!owner) return undefined;
  if (owner.status === "added") return "";
  const oldPath = movedPath(path, owner.path, owner.old_path ?? owner.path);
  return textOf(old.value.get(oldPath.slice(oldPath.indexOf("/") + 1))) ?? "";
});
