import { computed, effect, signal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import type { Severity } from "skillvet";
import { add, remove, rename } from "../actions.ts";
import { archiveNames } from "../archive/formats.ts";
import { baseName, foldersOf, isFolder } from "../files.ts";
import { findings } from "../reports.ts";
import { change, files, openPath } from "../state.ts";
import { count, visible } from "../text.ts";
import { undo, undoable } from "../undo.ts";
import { IconButton } from "./buttons.tsx";
import { Icon } from "./icon.tsx";
import { ModesWarning } from "./modes.tsx";
import { askForText } from "./text-dialog.tsx";
import { type Row, treeRows } from "./tree-rows.ts";

// What tools leave behind is listed like anything else, but starts folded away.
const STARTS_CLOSED = new Set([".git", "__MACOSX"]);

/** The folders that the user has opened or closed. */
const choices = signal<ReadonlyMap<string, boolean>>(new Map());
const isOpen = (folder: string) => choices.value.get(folder) ?? !STARTS_CLOSED.has(baseName(folder));

const selectedFolder = signal<string | undefined>(undefined);

// A string, so that typing does not lay the tree out again. No path holds a NUL.
const paths = computed(() =>
  Array.from(files.value, ([path, entry]) => (isFolder(entry) ? `${path}/` : path)).join("\0"),
);
const allRows = computed(() => treeRows(paths.value.split("\0").filter(Boolean)));
const rows = computed(() => allRows.value.filter((row) => row.folders.every(isOpen)));
const archives = computed(() => archiveNames(files.value));

const selected = computed(() => {
  const at = (path?: string) => rows.value.find((row) => row.path === path);
  return at(selectedFolder.value) ?? at(openPath.value) ?? rows.value[0];
});

const tallies = computed(() => {
  const severities = new Map<string, Severity[]>();
  for (const { path, severity } of findings.value) {
    if (!severities.get(path)?.push(severity)) severities.set(path, [severity]);
  }
  return severities;
});

// A file that is opened from anywhere shows in the tree.
effect(() => {
  const folders = foldersOf(openPath.value ?? "");
  selectedFolder.value = undefined;
  choices.value = new Map([...choices.peek(), ...folders.map((folder) => [folder, true] as const)]);
});

function select(row: Row | undefined): void {
  if (row && !row.isFolder) change({ path: row.path });
  if (row) selectedFolder.value = row.isFolder ? row.path : undefined;
}

function toggle({ path }: Row): void {
  choices.value = new Map(choices.value).set(path, !isOpen(path));
}

const PATH_LABEL = "Path, with slashes for folders";

function askForNewFile(): void {
  const folder = selected.value?.isFolder ? selected.value.path : selected.value?.folders.at(-1);
  const initial = selected.value ? (folder ? `${folder}/` : "") : "my-skill/SKILL.md";
  askForText({ title: "New file", label: PATH_LABEL, verb: "Add", initial, accept: add });
}

function askToRename(row: Row): void {
  const { path } = row;
  const title = row.isFolder ? "Rename or move the folder" : "Rename or move the file";
  askForText({ title, label: PATH_LABEL, verb: "Rename", initial: path, accept: (to) => rename(path, to) });
}

const isOpenFolder = (row: Row) => row.isFolder && isOpen(row.path);
const neighbour = (row: Row, step: number) => rows.value[rows.value.indexOf(row) + step];
const parentOf = (row: Row) => rows.value.find(({ path }) => path === row.folders.at(-1));

const KEYS: Record<string, (row: Row) => unknown> = {
  ArrowDown: (row) => select(neighbour(row, 1)),
  ArrowUp: (row) => select(neighbour(row, -1)),
  ArrowRight: (row) => row.isFolder && (isOpenFolder(row) ? select(neighbour(row, 1)) : toggle(row)),
  ArrowLeft: (row) => (isOpenFolder(row) ? toggle(row) : select(parentOf(row))),
  Home: () => select(rows.value[0]),
  End: () => select(rows.value.at(-1)),
  Enter: (row) => (row.isFolder ? toggle(row) : document.querySelector<HTMLElement>(".cm-content")?.focus()),
  F2: askToRename,
  Delete: (row) => remove(row.path),
};

function onKeyDown(event: KeyboardEvent): void {
  const action = KEYS[event.key];
  if (!action || !selected.value || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  // A held Delete would go on to the next file.
  if (!(event.repeat && event.key === "Delete")) action(selected.value);
}

/** Scrolls only the tree: on a phone, scrollIntoView would move the page away from the editor. */
function reveal(id: string | undefined): void {
  const row = document.getElementById(id ?? "");
  const tree = row?.parentElement;
  if (!row || !tree) return;
  const [inner, outer] = [row.getBoundingClientRect(), tree.getBoundingClientRect()];
  tree.scrollTop += Math.max(0, inner.bottom - outer.bottom) - Math.max(0, outer.top - inner.top);
}

const idOf = (row: Row) => `row-${encodeURIComponent(row.path.toWellFormed())}`;

export function Tree() {
  const row = selected.value;
  const id = row && idOf(row);
  useLayoutEffect(() => reveal(id), [id]);
  return (
    <section class="pane files" aria-labelledby="files-title">
      <header class="pane-bar">
        <h2 id="files-title">Files</h2>
        <IconButton icon="add" label="New file" onClick={askForNewFile} />
        <IconButton icon="rename" label="Rename" onClick={row && (() => askToRename(row))} />
        <IconButton icon="delete" label="Delete" onClick={row && (() => remove(row.path))} />
        <IconButton
          icon="undo"
          label="Undo the last change"
          hint={undoable.value?.notice.text}
          onClick={undoable.value && undo}
        />
      </header>
      <div
        class="tree"
        role="tree"
        tabIndex={0}
        aria-labelledby="files-title"
        aria-activedescendant={id}
        onKeyDown={onKeyDown}
      >
        {rows.value.map((each) => (
          <TreeRow key={each.path} row={each} isSelected={each === row} isExpanded={isOpenFolder(each)} />
        ))}
      </div>
      <ModesWarning />
    </section>
  );
}

function TreeRow({ row, isSelected, isExpanded }: { row: Row; isSelected: boolean; isExpanded: boolean }) {
  const severities = tallies.value.get(row.path) ?? [];
  const worst = (["error", "warning", "info"] as const).find((severity) => severities.includes(severity));
  function onClick(): void {
    select(row);
    if (row.isFolder) toggle(row);
  }
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the tree keeps the focus and takes the keys
    <div
      id={idOf(row)}
      role="treeitem"
      title={visible(row.path)}
      aria-level={row.folders.length + 1}
      aria-selected={isSelected}
      aria-expanded={row.isFolder ? isExpanded : undefined}
      style={{ "--depth": row.folders.length }}
      onClick={onClick}
    >
      <Icon name={row.isFolder ? "chevron" : "file"} />
      {archives.value.includes(row.path) && <Icon name="archive" />}
      <span class="name">{visible(baseName(row.path))}</span>
      {worst && (
        <span class={`tally ${worst}`} role="img" aria-label={count(severities.length, "finding")}>
          {severities.length}
        </span>
      )}
    </div>
  );
}
