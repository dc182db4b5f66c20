import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { openUploads } from "../actions.ts";
import { notice } from "../state.ts";
import { visible } from "../text.ts";
import { dropped } from "../transfer/upload.ts";
import { undo, undoable } from "../undo.ts";
import { Banner } from "./banner.tsx";
import { IconButton, once } from "./buttons.tsx";
import { dialog } from "./dialog.tsx";
import { EditorPane } from "./editor-pane.tsx";
import { Results } from "./results.tsx";
import { Toolbar } from "./toolbar.tsx";
import { Tree } from "./tree.tsx";

export function App() {
  return (
    <>
      <h1 class="unseen">skillvet playground</h1>
      <Toolbar />
      <Banner />
      <div class="panes">
        <Tree />
        <EditorPane />
        <Results />
      </div>
      {dialog.value}
      <NoticeBar />
      <DropTarget />
    </>
  );
}

function NoticeBar() {
  const shown = notice.value;
  return (
    <div role="status" data-testid="notice">
      {shown && (
        <div class={`notice ${shown.tone ?? ""}`}>
          <span>{visible(shown.text)}</span>
          {undoable.value?.notice === shown && (
            <button type="button" class="button small" onClick={once(undo)}>
              Undo
            </button>
          )}
          <IconButton icon="close" label="Dismiss" onClick={() => (notice.value = undefined)} />
        </div>
      )}
    </div>
  );
}

/** Takes files dropped anywhere, before the editor can paste them. */
function DropTarget() {
  const dragging = useSignal(false);
  useEffect(() => {
    function onDrag(event: DragEvent): void {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      dragging.value = event.type === "dragover" || (event.type === "dragleave" && event.relatedTarget !== null);
      if (event.type === "drop") void openUploads(dropped(event.dataTransfer));
    }
    for (const type of ["dragover", "dragleave", "drop"] as const) addEventListener(type, onDrag, { capture: true });
  }, [dragging]);
  return dragging.value ? <div class="drop-target">Drop a folder, an archive or a SKILL.md to check it</div> : null;
}
