import { isArchive, pack, packAll } from "../archive/formats.ts";
import { type Files, filePaths } from "../files.ts";
import { scriptsWithoutModes } from "../modes.ts";
import { CONFIG_NAME } from "../settings.ts";
import { attempt, files, notice } from "../state.ts";
import { count } from "../text.ts";
import { subjectsOf } from "../work.ts";

export function download(): Promise<void> {
  return attempt("make the archive", async () => {
    const { name, bytes, remark } = await archiveOf(files.value);
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([bytes as Uint8Array<ArrayBuffer>]));
    link.download = name;
    link.click();
    URL.revokeObjectURL(link.href);
    const text = `Saved ${count(filePaths(files.value).length, "file")} as ${name}.`;
    const warnings = [remark, modesWarning(files.value)].filter(Boolean);
    notice.value = { text: [text, ...warnings].join(" "), tone: warnings.length > 0 ? "warning" : undefined };
  });
}

/** One archive goes back under its own name and in its own format. Anything else is zipped. */
async function archiveOf(files: Files): Promise<{ name: string; bytes: Uint8Array; remark?: string }> {
  const [first = "skill", ...others] = subjectsOf(files);
  if (others.length === 0 && isArchive(files, first)) {
    const remark = files.has(CONFIG_NAME) ? `${CONFIG_NAME} is outside the archive, and was left out.` : undefined;
    return { name: first, bytes: await pack(files, first, true), remark };
  }
  const { write } = await import("../archive/zip.ts");
  return { name: `${others.length === 0 ? first : "skills"}.zip`, bytes: await write(await packAll(files), true) };
}

function modesWarning(files: Files): string | undefined {
  if (scriptsWithoutModes(files).length === 0) return undefined;
  return "No script in it is marked as executable, because the modes are not known. Press Set modes to mark them.";
}
