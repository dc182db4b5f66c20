// What the user can do to the work.
import type { Finding } from "skillvet";
import { startWork } from "./address.ts";
import { changesBetween, edited, moved, without } from "./edits.ts";
import * as commands from "./engine/commands.ts";
import { createFiles, type Entry, filePaths, movedPath } from "./files.ts";
import { EXECUTABLE_MODE, modeOf, modesFor, modesKnownIn, PLAIN_MODE } from "./modes.ts";
import { check } from "./reports.ts";
import { currentDraft } from "./saving/session.ts";
import { CONFIG_FLAG, NO_SUPPRESSIONS, toArgs } from "./settings.ts";
import { attempt, change, files, goTo, notice, old, openPath, paths, settings, view } from "./state.ts";
import { count } from "./text.ts";
import { readUploads, type Upload } from "./transfer/upload.ts";
import { changeUndoably } from "./undo.ts";
import { workOn } from "./work.ts";

function put(path: string, entry: Entry): void {
  change({ files: edited(files.value, new Map([[path, entry]])) });
}

export function setText(path: string, content: string): void {
  put(path, { content, mode: modeOf(files.value.get(path)) });
}

export function setExecutable(path: string, isExecutable: boolean): void {
  const entry = files.value.get(path);
  if (entry && "content" in entry) put(path, { ...entry, mode: isExecutable ? EXECUTABLE_MODE : PLAIN_MODE });
}

/** Settles every mode that is not known. */
export function setModes(executables: ReadonlySet<string>): void {
  const summary = `Marked ${count(executables.size, "file")} as executable.`;
  changeUndoably({ files: edited(files.value, modesFor(files.value, executables)) }, summary);
}

/** Adds an empty file or, for a path that ends in a slash, a folder. */
export function add(typed: string): void {
  const path = typed.replace(/\/$/, "");
  const mode = (usual: number) => (modesKnownIn(files.value)(path) ? usual : undefined);
  const entry: Entry =
    path === typed ? { content: "", mode: mode(PLAIN_MODE) } : { folder: true, mode: mode(EXECUTABLE_MODE) };
  if (path !== typed && [...files.value.keys()].some((other) => `${other}/`.startsWith(typed))) {
    throw new Error(`there is already a folder "${path}"; add a name after the slash`);
  }
  change({ files: edited(files.value, changesBetween(files.value, createFiles([...files.value, [path, entry]]))) });
  if (path === typed) goTo({ path });
}

/** Renames a file or a folder. */
export function rename(from: string, to: string): void {
  if (from === to) return;
  const path = openPath.value && movedPath(openPath.value, from, to);
  changeUndoably({ files: moved(files.value, from, to), path }, `Renamed ${from} to ${to}.`);
}

/** Deletes a file or a folder. */
export function remove(place: string): void {
  changeUndoably({ files: without(files.value, place) }, `Deleted ${place}.`);
}

export function applyConfig(path: string): void {
  const flags = settings.value.flags.filter((flag) => !flag.startsWith(CONFIG_FLAG));
  change({ settings: { ...settings.value, flags: [...flags, CONFIG_FLAG + path] } });
}

export function newSkill(name: string): void {
  if (!/^[a-z0-9]+(-[a-z0-9]+)*$/.test(name)) throw new Error("use lower-case letters, digits and single hyphens");
  const content = `---
name: ${/^[a-z]+-/.test(name) ? name : JSON.stringify(name)}
description: Say what the skill does. Use when the user asks for that.
---

# ${name}

Write the steps that the agent should follow, one after another, and say what a good result looks like.
`;
  const path = `${name}/SKILL.md`;
  startWork({ ...workOn(createFiles([[path, { content, mode: PLAIN_MODE }]])), opened: true });
  goTo({ path, line: 3, column: "description: ".length + 1 });
}

/** Opens what the user chose, as new work or as the old version to compare the work with. */
export function openUploads(uploads: Upload[] | Promise<Upload[]>, side: "files" | "old" = "files"): Promise<void> {
  return attempt("open that", async () => {
    notice.value = { text: "Opening…" };
    const { files, remarks } = await readUploads(await uploads);
    const size = count(filePaths(files).length, "file");
    if (side === "old")
      return changeUndoably({ old: files }, [`Opened ${size} as the old version.`, ...remarks].join(" "));
    startWork({
      files,
      opened: true,
      // Only what is opened under Compare is meant as the next version, and not of an example.
      old: view.value === "compare" && currentDraft() ? old.value : undefined,
      // A skill from elsewhere must not silence its own review, nor inherit an example's flags.
      settings: { ...settings.value, flags: [NO_SUPPRESSIONS] },
      view: view.value,
    });
    notice.value = {
      text: [`Opened ${size}.`, ...remarks].join(" "),
      tone: remarks.length > 0 ? "warning" : undefined,
    };
  });
}

let isFixing = false;

/** Applies the fix of one finding, or every fix. It does nothing while the findings shown are out of date. */
export async function fix(finding?: Finding): Promise<void> {
  if (isFixing || check.busy.value) return;
  isFixing = true;
  await attempt("fix that", async () => {
    const before = files.value;
    const after = await commands.fix(before, [...toArgs(settings.value), ...paths.value], finding);
    if (files.value !== before) throw new Error("the files changed meanwhile");
    if (after === before) throw new Error("the fix no longer applies");
    const changed = filePaths(after).filter((path) => after.get(path) !== before.get(path));
    const what = finding ? `${finding.rule} in ${finding.path}` : count(changed.length, "file");
    changeUndoably({ files: after }, `Fixed ${what}.`);
  });
  isFixing = false;
}
