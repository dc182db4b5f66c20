import { openUploads } from "../actions.ts";
import { picked } from "../transfer/upload.ts";
import { Menu } from "./menu.tsx";

export function OpenMenu({ label, side }: { label: string; side: "files" | "old" }) {
  function pick(options: { webkitdirectory: true } | { multiple: true }): void {
    const input = Object.assign(document.createElement("input"), { type: "file" }, options);
    input.onchange = () => openUploads(picked(input.files ?? []), side);
    input.click();
  }
  return (
    <Menu label={label}>
      <button type="button" class="menu-item" onClick={() => pick({ webkitdirectory: true })}>
        A folder…
      </button>
      <button type="button" class="menu-item" onClick={() => pick({ multiple: true })}>
        A .zip, .skill, .tar.gz or SKILL.md…
      </button>
      {side === "files" && (
        <p class="menu-note">
          Or drop one anywhere on the page. A dropped folder keeps its empty folders, which a browser leaves out of a
          picked one.
        </p>
      )}
    </Menu>
  );
}
