// What the first screen does not need, and so is fetched on first use.
import { StreamLanguage } from "@codemirror/language";
import { javascript, json, typescript } from "@codemirror/legacy-modes/mode/javascript";
import { python } from "@codemirror/legacy-modes/mode/python";
import { shell } from "@codemirror/legacy-modes/mode/shell";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { unifiedMergeView } from "@codemirror/merge";
import type { Extension } from "@codemirror/state";
import { toDocument } from "./document.ts";

const LANGUAGES: [RegExp, Extension][] = [
  [/\.py$/i, StreamLanguage.define(python)],
  [/\.(sh|bash|zsh)$/i, StreamLanguage.define(shell)],
  [/\.[cm]?js$/i, StreamLanguage.define(javascript)],
  [/\.[cm]?ts$/i, StreamLanguage.define(typescript)],
  [/\.json$/i, StreamLanguage.define(json)],
  [/\.toml$/i, StreamLanguage.define(toml)],
];

export function scriptLanguage(path: string): Extension | undefined {
  return LANGUAGES.find(([name]) => name.test(path))?.[1];
}

export function markChanges(oldText: string): Extension {
  // The default gives up on an edit of a few hundred characters, and marks the whole file.
  const diffConfig = { scanLimit: 20_000, timeout: 200 };
  return unifiedMergeView({ original: toDocument(oldText), mergeControls: false, diffConfig });
}
