import { useLayoutEffect, useRef } from "preact/hooks";
import { setMode } from "../actions.ts";
import { mountEditor } from "../editor/editor.ts";
import { type Entry, EXECUTABLE_MODE, modeOf, PLAIN_MODE } from "../files.ts";
import { files, old, openPath, view } from "../state.ts";
import { count, visible } from "../text.ts";

const ANY_EXECUTE = 0o111;

export function EditorPane() {
  const host = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => mountEditor(host.current as HTMLDivElement), []);
  const path = openPath.value ?? "";
  const substitute = whyNoText(files.value.get(path));
  return (
    <section class="pane editor" aria-label="Editor">
      <header class="pane-bar">
        <h2 class="path">{visible(path)}</h2>
        {view.value === "compare" && old.value && <span class="muted changes-note">changes marked</span>}
        <ExecutableSwitch path={path} />
      </header>
      <div class="editor-host" ref={host} hidden={substitute !== undefined} />
      {substitute && <p class="empty">{substitute}</p>}
    </section>
  );
}

function whyNoText(entry: Entry | undefined): string | undefined {
  if (!entry) return "There are no files. Add one, or drop a skill here.";
  if ("symlink" in entry) return `This is a symlink to ${visible(entry.symlink)}.`;
  if (typeof entry.content === "string") return undefined;
  return `This file of ${count(entry.content.length, "byte")} is not UTF-8 text. It is checked, but cannot be edited.`;
}

/** Shows only where modes are known: giving one file a mode would declare all the others not executable. */
function ExecutableSwitch({ path }: { path: string }) {
  const entry = files.value.get(path);
  const modesKnown = [...files.value.values()].some((other) => modeOf(other) !== undefined);
  if (!entry || "symlink" in entry || !modesKnown) return null;
  const checked = ((entry.mode ?? PLAIN_MODE) & ANY_EXECUTE) !== 0;
  return (
    <label class="switch">
      <input type="checkbox" checked={checked} onChange={() => setMode(path, checked ? PLAIN_MODE : EXECUTABLE_MODE)} />
      Executable
    </label>
  );
}
