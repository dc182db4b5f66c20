import { type Files, topNames } from "./files.ts";
import { CONFIG_NAME, fromArgs, type Settings } from "./settings.ts";

export const VIEWS = ["findings", "hosts", "capabilities", "compare"] as const;
export type View = (typeof VIEWS)[number];

/** What the page shows, and what is saved or shared. */
export interface Work {
  /** The working directory of every command. */
  files: Files;
  /** The files came from the user's disk, so commands name each folder and archive, as the user would. */
  opened?: boolean;
  /** The version that `files` are compared with. */
  old?: Files;
  settings: Settings;
  view: View;
  /** The file in the editor. */
  path?: string;
}

export function workOn(files: Files): Work {
  return { files, settings: fromArgs([]), view: "findings" };
}

/** Returns the names at the top of the tree that there is something to say about. */
export function subjectsOf(files: Files): string[] {
  return topNames(files).filter((name) => name !== CONFIG_NAME);
}

export function titleOf(files: Files): string {
  const [first = "No files", ...others] = subjectsOf(files);
  return others.length > 0 ? `${first} and ${others.length} more` : first;
}
