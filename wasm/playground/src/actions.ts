// What the user can do to the work.
import { batch } from "@preact/signals";
import type { Finding } from "skillvet";
import { call } from "./engine/engine.ts";
import { baseName, createFiles, mainFile, modeOf, movedPath, within } from "./files.ts";
import { NO_SUPPRESSIONS, toArgs } from "./settings.ts";
import { attempt, change, files, generation, goTo, notice, openPath, settings } from "./state.ts";
import { count } from "./text.ts";
import { readUploads, type Upload } from "./transfer/upload.ts";
import type { Work } from "./work.ts";

const STATUS_CANNOT_RUN = 2;

export function openWork(work: Partial<Work>, summary?: string): void {
  batch(() => {
    change({ path: undefined, ...work }, summary);
    generation.value++;
  });
}

export function setText(path: string, content: string): void {
  change({ files: new Map(files.value).set(path, { content, mode: modeOf(files.value.get(path)) }) });
}

export function setMode(path: string, mode: number): void {
  const entry = files.value.get(path);
  if (entry && "content" in entry) change({ files: new Map(files.value).set(path, { ...entry, mode }) });
}

export function addFile(path: string): void {
  change({ files: createFiles([...files.value, [path, { content: "" }]]) });
  goTo({ path });
}

/** Renames a file or a folder. */
export function rename(from: string, to: string): void {
  const moved = createFiles(Array.from(files.value, ([path, entry]) => [movedPath(path, from, to), entry]));
  change({ files: moved, path: openPath.value && movedPath(openPath.value, from, to) });
}

/** Deletes a file or a folder. */
export function remove(place: string): void {
  change({ files: new Map([...files.value].filter(([path]) => !within(place, path))) }, `Deleted ${place}.`);
}

/** Opens what the user chose, as the files to edit or as the old version to compare them with. */
export function openUploads(uploads: Upload[] | Promise<Upload[]>, side: "files" | "old" = "files"): Promise<void> {
  return attempt("open that", async () => {
    notice.value = { text: "Opening…" };
    const opened = await readUploads(await uploads);
    const size = count(opened.size, "file");
    if (side === "old") return change({ old: opened }, `Opened ${size} as the old version.`);
    // A skill from elsewhere must not silence its own review, nor inherit an example's flags.
    openWork({ files: opened, settings: { ...settings.value, flags: [NO_SUPPRESSIONS] } }, `Opened ${size}.`);
  });
}

/** Applies the fix of one finding, or every fix. */
export function fix(finding?: Finding): Promise<void> {
  return attempt("fix that", async () => {
    const before = files.value;
    const only = finding ? ["--only", finding.fingerprint] : [];
    const args = ["check", ...toArgs(settings.value), "--fix", ...only];
    const { status, stderr, written } = await call("run", args, { files: before });
    const paths = Object.keys(written);
    if (status >= STATUS_CANNOT_RUN) throw new Error(stderr.trim());
    if (files.value !== before) throw new Error("the files changed meanwhile");
    if (paths.length === 0) throw new Error("the fix no longer applies");
    const summary = finding ? `Fixed ${finding.rule} in ${finding.path}.` : `Fixed ${count(paths.length, "file")}.`;
    change({ files: new Map([...before, ...Object.entries(written)]) }, summary);
  });
}

export function download(): Promise<void> {
  return attempt("make the zip", async () => {
    const { writeZip } = await import("./transfer/zip.ts");
    const link = document.createElement("a");
    link.href = URL.createObjectURL(await writeZip(files.value));
    const folder = mainFile(files.value)?.split("/").slice(0, -1).join("/");
    link.download = `${baseName(folder || "skill")}.zip`;
    link.click();
    URL.revokeObjectURL(link.href);
    notice.value = { text: `Saved ${count(files.value.size, "file")} as ${link.download}.` };
  });
}
