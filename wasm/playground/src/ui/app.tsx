import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { openUploads } from "../actions.ts";
import { notice } from "../state.ts";
import { visible } from "../text.ts";
import { dropped } from "../transfer/upload.ts";
import { EditorPane } from "./editor-pane.tsx";
import { Icon } from "./icon.tsx";
import { Results } from "./results.tsx";
import { Toolbar } from "./toolbar.tsx";
import { Tree } from "./tree.tsx";

export function App() {
  return (
    <>
      <h1 class="unseen">skillvet playground</h1>
      <Toolbar />
      <div class="panes">
        <Tree />
        <EditorPane />
        <Results />
      </div>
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
        <div class={shown.isError ? "notice failed" : "notice"}>
          <span>{visible(shown.text)}</span>
          {shown.undo && (
            <button type="button" class="button small" onClick={shown.undo}>
              Undo
            </button>
          )}
          <button type="button" class="icon-button" aria-label="Dismiss" onClick={() => (notice.value = undefined)}>
            <Icon name="close" />
          </button>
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
  return dragging.value ? <div class="drop-target">Drop a folder, a .zip or a .skill to check it</div> : null;
}
