// Builds the js module into dist/. With a folder as its argument, it assembles the whole package
// there instead and leaves the checkout alone.
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

const packageDir = dirname(fileURLToPath(import.meta.url));
const moduleRoot = dirname(packageDir);
const out = resolve(process.argv[2] ?? packageDir);

/**
 * @param {string[]} args
 * @param {Record<string, string>} [env]
 */
function go(args, env) {
  return execFileSync("go", args, {
    cwd: moduleRoot,
    env: { ...process.env, ...env },
    encoding: "utf8",
    stdio: ["ignore", "pipe", "inherit"],
  }).trim();
}

// npm reads the version before it runs this script, so a stale one is corrected and the run stopped.
function takeVersionFromGo() {
  const version = readFileSync(join(moduleRoot, "core/version.go"), "utf8").match(/Version = "(.+)"/)?.[1];
  const file = join(packageDir, "package.json");
  const manifest = JSON.parse(readFileSync(file, "utf8"));
  if (manifest.version !== version) {
    writeFileSync(file, `${JSON.stringify({ ...manifest, version }, null, 2)}\n`);
    console.error(`npm/package.json now has version ${version}, from core/version.go: commit it and run this again`);
    process.exit(1);
  }
}

// wasm_exec.js must come from the toolchain that built the module. It reads and defines globals;
// as parameters, they belong to one run and the embedding program never sees them.
function goRuntime() {
  const source = readFileSync(join(go(["env", "GOROOT"]), "lib/wasm/wasm_exec.js"), "utf8");
  return `// @ts-nocheck
export function createGo(globalThis, fs = globalThis.fs) {
${source.replace('"use strict";', "")}
return new globalThis.Go();
}
`;
}

/** @param {string} file */
function buildModule(file) {
  // Go would take a module that is already optimised for up to date, and not link it again.
  rmSync(file, { force: true });
  go(["build", "-buildvcs=false", "-trimpath", "-ldflags=-w", "-o", file, "./wasm"], { GOOS: "js", GOARCH: "wasm" });
  go(["run", "./wasm/optimize", file]);
}

function writeSchemas() {
  mkdirSync(join(out, "schema"), { recursive: true });
  for (const [name, schema] of Object.entries(JSON.parse(go(["run", "./core/internal/schema/print"])))) {
    writeFileSync(join(out, "schema", name), `${JSON.stringify(schema, null, 2)}\n`);
  }
}

takeVersionFromGo();
mkdirSync(join(out, "dist"), { recursive: true });
buildModule(join(out, "dist/skillvet.wasm"));
go(["run", ".ci/notices.go", join(out, "dist/THIRD_PARTY_NOTICES")]);
writeFileSync(join(out, "dist/go.js"), goRuntime());
writeSchemas();
cpSync(join(moduleRoot, "LICENSE"), join(out, "LICENSE"));
if (out !== packageDir) {
  for (const name of ["package.json", "bin", "src"]) {
    cpSync(join(packageDir, name), join(out, name), { recursive: true });
  }
}
