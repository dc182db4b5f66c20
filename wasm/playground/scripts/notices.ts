import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { HERE, REPOSITORY } from "./places.ts";

export const NOTICES_ADDRESS = "licences.txt";

/** Returns the licences of all that the site hands out: skillvet, what its module links, and the page's libraries. */
export function notices(): string {
  const read = (...path: string[]) => readFileSync(join(...path), "utf8");
  const packages: Record<string, { dev?: boolean }> = JSON.parse(read(HERE, "package-lock.json")).packages;
  const libraries = Object.keys(packages).filter((folder) => folder !== "" && !packages[folder]?.dev);
  const licences = libraries.flatMap((folder) =>
    readdirSync(join(HERE, folder))
      .filter((name) => /^licen[cs]e/i.test(name))
      .map((name) => `== ${folder.replace("node_modules/", "")} ==\n\n${read(HERE, folder, name)}`),
  );
  return [read(REPOSITORY, "LICENSE"), read(REPOSITORY, "npm/dist/THIRD_PARTY_NOTICES"), ...licences].join("\n");
}
