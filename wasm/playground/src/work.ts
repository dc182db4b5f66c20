import type { Files } from "./files.ts";
import type { Settings } from "./settings.ts";

export const VIEWS = ["findings", "hosts", "capabilities", "compare"] as const;
export type View = (typeof VIEWS)[number];

/** Everything that a share link holds. */
export interface Work {
  files: Files;
  /** The version that `files` are compared with. */
  old?: Files;
  settings: Settings;
  view: View;
  /** The file in the editor. */
  path?: string;
}
