// Asks the freshly built module what it knows, and reads the examples.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Skillvet } from "skillvet";
import type { Catalogue, Rule } from "../src/catalogue.ts";
import { contentOf, createFiles, EXECUTABLE_MODE, type Files, PLAIN_MODE } from "../src/files.ts";
import { fromArgs } from "../src/settings.ts";
import { store } from "../src/transfer/stored.ts";
import { EXAMPLES, filesIn } from "./places.ts";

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
    rules: rules.map(({ name, bad, good }) => ({ name, bad, good })),
    catalogue: {
      presets,
      hosts: (await skillvet.hosts(good)).hosts,
      examples: {
        broken: store({ files: readExample("broken"), settings, view: "findings" }),
        good: store({ files: good, settings, view: "findings" }),
        drift: store({ files: last, old: first, settings, view: "compare" }),
      },
    },
  };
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
