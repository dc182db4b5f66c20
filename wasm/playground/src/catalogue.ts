// What the build reads from the module and the examples, so that the page need not ask at start-up.
import { createFiles } from "./files.ts";
import { EXECUTABLE_MODE, PLAIN_MODE } from "./modes.ts";
import { fromArgs } from "./settings.ts";
import type { StoredWork } from "./transfer/stored.ts";
import type { ExampleName } from "./visits.ts";
import { type Work, workOn } from "./work.ts";

export interface Catalogue {
  presets: { name: string; summary: string }[];
  hosts: { name: string; title: string }[];
  examples: Record<ExampleName, StoredWork>;
}

/** The part of `skillvet rules --format json` that the site uses. */
export interface Rule {
  name: string;
  bad: RuleExample;
  good: RuleExample;
  /** Added by the build: why the rule cannot run on its bad example in a browser. */
  skipped?: string;
}

export interface RuleExample {
  files: Record<string, string>;
  executable: string[];
  /** The targets of symlinks, by path. */
  links?: Record<string, string>;
  flags: string[];
}

export const RULES_ADDRESS = "rules.json";
export const RULE_REFERENCE_ADDRESS = "docs/rules.html";
export const PRESETS_ADDRESS = "docs/presets.html";

export function workOfExample(example: RuleExample): Work {
  const entries = Object.entries(example.files).map(([path, content]) => {
    return [path, { content, mode: example.executable.includes(path) ? EXECUTABLE_MODE : PLAIN_MODE }] as const;
  });
  const links = Object.entries(example.links ?? {}).map(([path, symlink]) => [path, { symlink }] as const);
  return { ...workOn(createFiles([...entries, ...links])), settings: fromArgs(example.flags) };
}
