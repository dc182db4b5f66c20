// Asks the freshly built module what it knows, and reads the examples.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Skillvet } from "skillvet";
import { type Catalogue, type Rule, workOfExample } from "../src/catalogue.ts";
import { contentOf, createFiles, type Files } from "../src/files.ts";
import { EXECUTABLE_MODE, PLAIN_MODE } from "../src/modes.ts";
import { fromArgs } from "../src/settings.ts";
import { store } from "../src/transfer/stored.ts";
import { EXAMPLES, filesIn, REPOSITORY } from "./places.ts";

const OWNER_EXECUTE = 0o100;

export async function readCatalogue(skillvet: Skillvet): Promise<{ catalogue: Catalogue; rules: Rule[] }> {
  const listing = await skillvet.run(["rules", "--format", "json"]);
  const { presets, rules }: { presets: string[]; rules: Rule[] } = JSON.parse(listing.stdout);
  const settings = fromArgs([]);
  const good = readExample("good");
  const generations = readdirSync(join(EXAMPLES, "drift")).sort();
  const [first, last] = [generations[0], generations.at(-1)].map((name) => readExample(`drift/${name}`)) as [
    Files,
    Files,
  ];
  return {
    rules: await tryRules(skillvet, rules),
    catalogue: {
      presets: presets.map((name) => ({ name, summary: presetSummary(name) })),
      hosts: (await skillvet.hosts(good)).hosts,
      examples: {
        broken: store({ files: readExample("broken"), settings, view: "findings" }),
        good: store({ files: good, settings, view: "findings" }),
        plugin: store({
          files: readExample("plugin"),
          settings,
          view: "findings",
          path: "deploy-kit/hooks/hooks.json",
        }),
        drift: store({ files: last, old: first, settings, view: "compare" }),
      },
    },
  };
}

/** Marks the rules that cannot run here, such as those that read git history, by running each bad example. */
async function tryRules(skillvet: Skillvet, rules: Rule[]): Promise<Rule[]> {
  const tried: Rule[] = [];
  for (const { name, bad, good } of rules) {
    const { findings, skipped } = await skillvet.check(workOfExample(bad).files, { args: bad.flags });
    const fires = findings.some(({ rule }) => rule === name);
    const reason = skipped.find(({ rule }) => rule === name)?.reason ?? "it needs more than files, such as git history";
    tried.push({ name, bad, good, skipped: fires ? undefined : reason });
  }
  return tried;
}

/** A preset's file opens with a comment, whose first sentence says what it is for. */
function presetSummary(name: string): string {
  const text = readFileSync(join(REPOSITORY, "core/internal/config/presets", `${name}.toml`), "utf8");
  const comment = text
    .match(/^(#.*\r?\n)+/)?.[0]
    .replace(/\s*#\s*| \(https:\S+\)/g, (cut) => (cut.includes("#") ? " " : ""));
  const summary = comment?.match(/\S.*?\.(?=\s)/)?.[0];
  if (!summary) throw new Error(`the preset ${name} does not open with a sentence about itself`);
  return summary;
}

function readExample(name: string): Files {
  const folder = join(EXAMPLES, name);
  return createFiles(
    filesIn(folder).map((path) => {
      const file = join(folder, path);
      const mode = statSync(file).mode & OWNER_EXECUTE ? EXECUTABLE_MODE : PLAIN_MODE;
      return [path, { content: contentOf(readFileSync(file)), mode }];
    }),
  );
}
