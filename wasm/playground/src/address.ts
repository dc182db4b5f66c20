// The URL fragment: #share=DATA, #example=NAME or #rule=NAME&side=good.
import { effect, untracked } from "@preact/signals";
import { openWork } from "./actions.ts";
import { RULES_ADDRESS, type Rule } from "./catalogue.ts";
import { createFiles, EXECUTABLE_MODE, PLAIN_MODE } from "./files.ts";
import { fromArgs } from "./settings.ts";
import { attempt, currentWork, files, notice, old, settings } from "./state.ts";
import { pack, unpack } from "./transfer/share.ts";
import { restore } from "./transfer/stored.ts";
import type { Work } from "./work.ts";

let stopWatching: (() => void) | undefined;

/** Opens what the fragment names, if anything. */
export function followAddress(): Promise<void> {
  stopWatching?.();
  return attempt("open this link", async () => {
    const named = await workAt(new URLSearchParams(location.hash.slice(1)));
    if (!named) return;
    openWork(named.work, files.value.size > 0 ? `Opened ${named.title}.` : undefined);
    clearFragmentOnChange();
  });
}

export function share(): Promise<void> {
  return attempt("make a link", async () => {
    history.replaceState(null, "", `#share=${await pack(currentWork())}`);
    clearFragmentOnChange();
    try {
      await navigator.clipboard.writeText(location.href);
      notice.value = { text: "Link copied. The files are in the link itself; nothing was uploaded." };
    } catch {
      notice.value = {
        text: "The link is in the address bar. The files are in the link itself; nothing was uploaded.",
      };
    }
  });
}

/** A fragment that no longer describes the work would mislead, and a reload would discard edits for it. */
function clearFragmentOnChange(): void {
  stopWatching?.();
  const content = () => [files.value, old.value, settings.value];
  const described = untracked(content);
  stopWatching = effect(() => {
    const changed = content().some((part, i) => part !== described[i]);
    if (changed && location.hash) history.replaceState(null, "", location.pathname + location.search);
  });
}

async function workAt(fragment: URLSearchParams): Promise<{ work: Work; title: string } | undefined> {
  const [shared, example, rule] = ["share", "example", "rule"].map((key) => fragment.get(key));
  if (shared) return { work: await unpack(shared), title: "the shared files" };
  if (example) {
    const stored = new Map(Object.entries(CATALOGUE.examples)).get(example);
    if (!stored) throw new Error(`there is no example "${example}"`);
    return { work: restore(stored), title: `the ${example} example` };
  }
  if (!rule) return undefined;
  const side = fragment.get("side") === "good" ? "good" : "bad";
  return { work: await ruleExample(rule, side), title: `the ${side} example of ${rule}` };
}

async function ruleExample(name: string, side: "bad" | "good"): Promise<Work> {
  const response = await fetch(RULES_ADDRESS);
  if (!response.ok) throw new Error(`the rules did not load (HTTP status ${response.status})`);
  const rules: Rule[] = await response.json();
  const example = rules.find((rule) => rule.name === name)?.[side];
  if (!example) throw new Error(`there is no rule "${name}"`);
  const entries = Object.entries(example.files).map(([path, content]) => {
    return [path, { content, mode: example.executable.includes(path) ? EXECUTABLE_MODE : PLAIN_MODE }] as const;
  });
  const links = Object.entries(example.links ?? {}).map(([path, symlink]) => [path, { symlink }] as const);
  return {
    files: createFiles([...entries, ...links]),
    old: undefined,
    settings: fromArgs(example.flags),
    view: "findings",
  };
}
