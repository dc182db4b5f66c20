import { filePaths } from "../files.ts";
import { comparison } from "../reports.ts";
import { files, old } from "../state.ts";
import { count, visible } from "../text.ts";
import { OpenMenu } from "../ui/open-menu.tsx";
import { changeUndoably } from "../undo.ts";
import { titleOf } from "../work.ts";
import { Drift } from "./drift.tsx";
import { Report } from "./parts.tsx";

export function Compare() {
  return (
    <>
      <div class="versions">
        <p>
          {old.value
            ? `The files in the editor are compared with ${visible(titleOf(old.value))} (${count(filePaths(old.value).length, "file")}).`
            : "Can this skill do more than when you approved it? Choose the old version, then edit the files or open the new one."}
        </p>
        <div class="actions">
          <OpenMenu label="Open old version" side="old" />
          <button
            type="button"
            class="button"
            onClick={() =>
              changeUndoably({ old: files.value }, "These files are now the old version. Edit them, or open others.")
            }
          >
            Use these files as old
          </button>
          {old.value ? (
            <button
              type="button"
              class="button"
              onClick={() => changeUndoably({ old: undefined }, "Cleared the old version.")}
            >
              Clear
            </button>
          ) : (
            <a href="#example=drift">See an example</a>
          )}
        </div>
      </div>
      {old.value && <Report of={comparison}>{(report) => <Drift report={report} />}</Report>}
    </>
  );
}
