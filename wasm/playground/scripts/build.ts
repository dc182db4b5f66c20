// Builds the npm package, the page's module, then the site in dist/. --keep-module skips the first two.
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { RULES_ADDRESS } from "../src/catalogue.ts";
import { bundle } from "./bundle.ts";
import { readCatalogue } from "./catalogue.ts";
import { readManual } from "./manual.ts";
import { buildModule } from "./module.ts";
import { NOTICES_ADDRESS, notices } from "./notices.ts";
import { manualPage, PLAYGROUND_ADDRESS, playgroundPage } from "./pages.tsx";
import { DIST, REPOSITORY } from "./places.ts";

function write(address: string, text: string): void {
  mkdirSync(dirname(join(DIST, address)), { recursive: true });
  writeFileSync(join(DIST, address), text);
}

const packageDir = join(REPOSITORY, "npm");
const { values: flags } = parseArgs({ options: { "keep-module": { type: "boolean" } } });
if (!flags["keep-module"]) {
  execFileSync(process.execPath, [join(packageDir, "build.js")], { stdio: "inherit" });
  buildModule();
}
const { catalogue, rules } = await readCatalogue(await import(pathToFileURL(join(packageDir, "src/node.js")).href));

const { repository } = JSON.parse(readFileSync(join(packageDir, "package.json"), "utf8"));
const url = repository.url.replace(/^git\+|\.git$/g, "");
const pages = readManual({ root: REPOSITORY, url, rules });

rmSync(DIST, { recursive: true, force: true });
const assets = await bundle(catalogue);
write(PLAYGROUND_ADDRESS, playgroundPage(assets));
write(NOTICES_ADDRESS, notices());
write(RULES_ADDRESS, JSON.stringify(rules));
cpSync(join(REPOSITORY, "docs"), join(DIST, "docs"), { recursive: true, filter: (file) => !file.endsWith(".md") });
cpSync(join(packageDir, "schema"), join(DIST, "schema"), { recursive: true });
for (const page of pages) write(page.address, manualPage(page, pages, assets));
console.log(`Built the playground and ${pages.length} pages of the manual in ${DIST}`);
