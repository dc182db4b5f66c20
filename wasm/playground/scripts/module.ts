// The page's own build of the js module, which is smaller than the npm package's and gives the same reports.
import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { HERE, REPOSITORY } from "./places.ts";

export const MODULE = join(HERE, "build/skillvet.wasm");

export function buildModule(): void {
  // Inlining outside the runtime makes the download a sixth larger, and a check no faster.
  const inlining = ["-gcflags=all=-l", "-gcflags=runtime=", "-gcflags=internal/...="];
  const flags = ["-buildvcs=false", "-trimpath", "-tags=playground", "-ldflags=-w", ...inlining];
  // Go would take a module that is already optimised for up to date, and not link it again.
  rmSync(MODULE, { force: true });
  execFileSync("go", ["build", ...flags, "-o", MODULE, "./wasm"], {
    cwd: REPOSITORY,
    env: { ...process.env, GOOS: "js", GOARCH: "wasm" },
    stdio: "inherit",
  });
  execFileSync("go", ["run", "./wasm/optimize", MODULE], { cwd: REPOSITORY, stdio: "inherit" });
}
