import { readdirSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";

export const HERE = fileURLToPath(new URL("..", import.meta.url));
export const REPOSITORY = join(HERE, "../..");
export const EXAMPLES = join(REPOSITORY, "testdata/examples");
export const DIST = join(HERE, "dist");

/** Lists the files below a folder, in order, by their slash-separated paths from it. */
export function filesIn(folder: string): string[] {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)).replaceAll(sep, "/"))
    .sort();
}
