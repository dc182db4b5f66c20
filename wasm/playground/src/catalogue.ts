// What the build reads from the module and the examples, so that the page need not ask at start-up.
import type { StoredWork } from "./transfer/stored.ts";

export interface Catalogue {
  presets: string[];
  hosts: { name: string; title: string }[];
  examples: Record<"broken" | "good" | "drift", StoredWork>;
}

/** The part of `skillvet rules --format json` that the site uses. */
export interface Rule {
  name: string;
  bad: RuleExample;
  good: RuleExample;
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
