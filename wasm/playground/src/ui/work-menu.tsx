import { deleteSaved, openSaved } from "../address.ts";
import type { Label } from "../saving/database.ts";
import { labels, saveFailure, unsaved } from "../saving/drafts.ts";
import { currentDraft } from "../saving/session.ts";
import { count, visible } from "../text.ts";
import { IconButton } from "./buttons.tsx";
import { Menu } from "./menu.tsx";

const WHEN = new Intl.DateTimeFormat("en", { dateStyle: "medium", timeStyle: "short" });

export function WorkMenu() {
  return (
    <Menu label="Your work">
      <p class="menu-note">Whatever you open or edit is saved in this browser, and stays here until you delete it.</p>
      {labels.value.map((label) => (
        <Item key={label.id} label={label} />
      ))}
    </Menu>
  );
}

function Item({ label: { id, title, origin, fileCount, savedAt } }: { label: Label }) {
  const name = visible(title);
  const facts = [count(fileCount, "file"), WHEN.format(savedAt), origin && `from ${origin}`].filter(Boolean);
  return (
    <div class="menu-row">
      <button
        type="button"
        class="menu-item"
        aria-current={currentDraft()?.label.id === id}
        onClick={() => openSaved(id)}
      >
        <span>
          {name}
          <small>{facts.join(" · ")}</small>
        </span>
      </button>
      <IconButton
        icon="delete"
        label={`Delete ${name}`}
        onClick={() => confirm(`Delete ${name} from this browser? This cannot be undone.`) && deleteSaved(id)}
      />
    </div>
  );
}

export function SaveStatus() {
  const saving = unsaved.value.size > 0;
  return (
    <span class="toolbar-note" data-testid="saving" aria-busy={saving}>
      {currentDraft() && !saveFailure.value ? "Saved in this browser." : "Nothing leaves this page."}
    </span>
  );
}
