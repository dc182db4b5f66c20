// Builds skillvet.vsix: the extension, with the npm package inside it.
import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";

const here = dirname(fileURLToPath(import.meta.url));
const bundled = join(here, "dist/skillvet");

/** @param {string[]} inputs The files that went into the bundle. */
function licences(inputs) {
  const folders = new Set(inputs.flatMap((file) => file.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []));
  return Array.from(folders, (folder) => {
    const file = readdirSync(join(here, folder)).find((name) => /^licen[cs]e/i.test(name));
    if (!file) throw new Error(`${folder} has no licence file`);
    return `${folder.split("node_modules/").pop()}\n\n${readFileSync(join(here, folder, file), "utf8")}`;
  }).join("\n\n");
}

rmSync(join(here, "dist"), { recursive: true, force: true });
execFileSync(process.execPath, [join(here, "../../npm/build.js"), bundled], { stdio: "inherit" });
const { metafile } = await build({
  absWorkingDir: here,
  entryPoints: ["src/extension.js"],
  outfile: "dist/extension.cjs",
  bundle: true,
  minify: true,
  metafile: true,
  platform: "node",
  external: ["vscode"],
});
writeFileSync(join(here, "dist/THIRD_PARTY_NOTICES"), licences(Object.keys(metafile.inputs)));
cpSync(join(bundled, "LICENSE"), join(here, "LICENSE"));
const { version } = JSON.parse(readFileSync(join(bundled, "package.json"), "utf8"));
await createVSIX({
  cwd: here,
  packagePath: join(here, "skillvet.vsix"),
  version,
  updatePackageJson: false,
  dependencies: false,
});
