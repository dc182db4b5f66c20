import { comparison } from "../reports.ts";
import { change, files, old } from "../state.ts";
import { count } from "../text.ts";
import { OpenMenu } from "../ui/open-menu.tsx";
import { Drift } from "./drift.tsx";
import { Report } from "./parts.tsx";

export function Compare() {
  return (
    <>
      <div class="versions">
        <p>
          {old.value
            ? `The files in the editor, against an old version of ${count(old.value.size, "file")}.`
            : "Can this skill do more than when you approved it? Choose the old version, then edit the files or open the new one."}
        </p>
        <div class="actions">
          <OpenMenu label="Open old version" side="old" />
          <button
            type="button"
            class="button"
            onClick={() =>
              change({ old: files.value }, "These files are now the old version. Edit them, or open others.")
            }
          >
            Use these files as old
          </button>
          {!old.value && <a href="#example=drift">See an example</a>}
        </div>
      </div>
      {old.value && <Report of={comparison}>{(report) => <Drift report={report} />}</Report>}
    </>
  );
}
