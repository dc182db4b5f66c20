// The examples and shared links that an address can name.
import { RULES_ADDRESS, type Rule, workOfExample } from "./catalogue.ts";
import type { Visit } from "./saving/session.ts";
import { fromFragment } from "./transfer/share.ts";
import { restore } from "./transfer/stored.ts";

export const EXAMPLES = {
  broken: {
    menu: "A broken skill",
    about: "It is broken on purpose: press Fix, edit the text, or open a skill of your own.",
  },
  good: { menu: "A good skill", about: "Edit it to see what skillvet would say." },
  plugin: {
    menu: "A plugin with hooks",
    about: "Two of its hooks are broken on purpose. Capabilities shows what its hooks and its server may do.",
  },
  drift: {
    menu: "A skill that drifted",
    about: "It was approved as a text cleaner. Compare shows what it has learnt to do since.",
  },
};

export type ExampleName = keyof typeof EXAMPLES;

export function exampleVisit(name: string): Visit {
  if (!Object.hasOwn(EXAMPLES, name)) throw new Error(`there is no example "${name}"`);
  const known = name as ExampleName;
  return { title: `the ${name} example`, about: EXAMPLES[known].about, work: restore(CATALOGUE.examples[known]) };
}

export async function sharedVisit(data: string): Promise<Visit> {
  const about = "Its files and settings come from the link. If you edit them, you edit a copy.";
  return { title: "a shared link", about, work: await fromFragment(data) };
}

export async function ruleVisit(name: string, side: "bad" | "good"): Promise<Visit> {
  const response = await fetch(RULES_ADDRESS);
  if (!response.ok) throw new Error(`the rules did not load (HTTP status ${response.status})`);
  const rules: Rule[] = await response.json();
  const rule = rules.find((each) => each.name === name);
  if (!rule) throw new Error(`there is no rule "${name}"`);
  if (rule.skipped) throw new Error(`${name} cannot run in a browser: ${rule.skipped}`);
  const about = side === "bad" ? "It breaks that rule on purpose." : "It keeps to that rule.";
  return { title: `the ${side} example of ${name}`, about, work: workOfExample(rule[side]) };
}
