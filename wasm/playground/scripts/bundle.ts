// Bundles the page's scripts and styles under names that change with their content, so that no
// cache can pair an old script with a new module.
import { basename, join } from "node:path";
import { build } from "esbuild";
import type { Catalogue } from "../src/catalogue.ts";
import { MODULE } from "./module.ts";
import { DIST, HERE, REPOSITORY } from "./places.ts";

/** Addresses from the root of the site. */
export interface Assets {
  main: string;
  theme: string;
  styles: string;
  icon: string;
}

export async function bundle(catalogue: Catalogue): Promise<Assets> {
  const worker = await bundleOne("engine/worker.ts");
  const define = { WORKER_ADDRESS: JSON.stringify(basename(worker)), CATALOGUE: JSON.stringify(catalogue) };
  return {
    main: await bundleOne("main.ts", { define, splitting: true }),
    theme: await bundleOne("theme.ts", { format: "iife" }),
    styles: await bundleOne("styles/site.css"),
    icon: await bundleOne("icon.svg"),
  };
}

async function bundleOne(entry: string, options: Parameters<typeof build>[0] = {}): Promise<string> {
  const { metafile } = await build({
    absWorkingDir: HERE,
    entryPoints: [`src/${entry}`],
    outdir: join(DIST, "assets"),
    entryNames: "[name]-[hash]",
    alias: {
      skillvet: join(REPOSITORY, "npm/src/browser.js"),
      "skillvet/skillvet.wasm": MODULE,
    },
    loader: { ".wasm": "file", ".svg": "copy" },
    target: ["chrome123", "firefox120", "safari17.5"],
    format: "esm",
    bundle: true,
    minify: true,
    ...options,
    metafile: true,
  });
  const output = Object.entries(metafile.outputs).find(
    ([, { entryPoint, inputs }]) => entryPoint === `src/${entry}` || `src/${entry}` in inputs,
  );
  if (!output) throw new Error(`esbuild wrote nothing for ${entry}`);
  return `assets/${basename(output[0])}`;
}
