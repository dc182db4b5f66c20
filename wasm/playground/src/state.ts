// The state of the page. Components read these signals, and change them through actions.ts.
import { batch, computed, signal } from "@preact/signals";
import { isFile, mainFile } from "./files.ts";
import { messageOf } from "./text.ts";
import { subjectsOf, type Work, workOn } from "./work.ts";

export const work = signal<Work>(workOn(new Map()));

export const files = computed(() => work.value.files);
export const old = computed(() => work.value.old);
export const settings = computed(() => work.value.settings);
export const view = computed(() => work.value.view);

const isOpened = computed(() => work.value.opened);

/** The paths that commands are given. Without any, they read the whole tree. */
export const paths = computed(() => {
  const names = isOpened.value ? subjectsOf(files.value) : [];
  return names.map((name) => (name.startsWith("-") ? `./${name}` : name));
});

/** The file in the editor. */
export const openPath = computed(() => {
  const { files, path } = work.value;
  return path !== undefined && isFile(files.get(path)) ? path : mainFile(files);
});

/** A place in a file. Lines and columns start at 1, and columns count code points. */
export interface Place {
  path: string;
  line?: number;
  column?: number;
  end_line?: number;
  end_column?: number;
}

/** The place that the editor is to go to. */
export const destination = signal<Place | undefined>(undefined);

export interface Notice {
  text: string;
  tone?: "warning" | "error";
}

export const notice = signal<Notice | undefined>(undefined);

export function change(part: Partial<Work>): void {
  work.value = { ...work.value, ...part };
}

export function goTo(place: Place): void {
  batch(() => {
    change({ path: place.path });
    destination.value = { ...place };
  });
}

/** Runs an action, and shows its failure as "Cannot <what>: <reason>". */
export async function attempt(what: string, action: () => void | Promise<void>): Promise<void> {
  try {
    await action();
  } catch (error) {
    notice.value = { text: `Cannot ${what}: ${messageOf(error)}.`, tone: "error" };
  }
}
