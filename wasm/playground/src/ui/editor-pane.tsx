import { useLayoutEffect, useRef } from "preact/hooks";
import { setExecutable } from "../actions.ts";
import { isArchive } from "../archive/formats.ts";
import { mountEditor } from "../editor/editor.ts";
import { type Entry, isFolder } from "../files.ts";
import { isExecutable, modesKnownIn } from "../modes.ts";
import { files, old, openPath, view } from "../state.ts";
import { count, visible } from "../text.ts";
import { UnreadConfig, unreadConfigs } from "../views/config.tsx";

export function EditorPane() {
  const host = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => mountEditor(host.current as HTMLDivElement), []);
  const path = openPath.value ?? "";
  const substitute = whyNoText(path, files.value.get(path));
  return (
    <section class="pane editor" aria-label="Editor">
      <header class="pane-bar">
        <h2 class="path">{visible(path)}</h2>
        {view.value === "compare" && old.value && <span class="muted changes-note">changes marked</span>}
        <ExecutableSwitch path={path} />
      </header>
      {unreadConfigs.value.includes(path) && <UnreadConfig path={path} />}
      <div class="editor-host" ref={host} hidden={substitute !== undefined} />
      {substitute && <p class="empty">{substitute}</p>}
    </section>
  );
}

function whyNoText(path: string, entry: Entry | undefined): string | undefined {
  if (!entry || isFolder(entry)) return "There are no files. Add one, or drop a skill here.";
  if ("symlink" in entry) return `This is a symlink to ${visible(entry.symlink)}.`;
  if (typeof entry.content === "string") return undefined;
  if (isArchive(files.value, path)) return "The page could not unpack this archive. It is checked as it is.";
  return `This file of ${count(entry.content.length, "byte")} is not UTF-8 text. It is checked, but cannot be edited.`;
}

/** Shows only where modes are known: giving one file a mode would declare all the others not executable. */
function ExecutableSwitch({ path }: { path: string }) {
  const entry = files.value.get(path);
  if (!entry || !("content" in entry) || !modesKnownIn(files.value)(path)) return null;
  const checked = isExecutable(entry);
  return (
    <label class="switch">
      <input type="checkbox" checked={checked} onChange={() => setExecutable(path, !checked)} />
      Executable
    </label>
  );
}
