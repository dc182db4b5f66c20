// The native build, with which the page must agree.
import { execFileSync, spawnSync } from "node:child_process";
import { join } from "node:path";
import type { Finding } from "skillvet";
import { REPOSITORY } from "../scripts/places.ts";
import { SCRATCH } from "./site.ts";

const binary = process.env.SKILLVET ?? join(SCRATCH, "skillvet.exe");
if (!process.env.SKILLVET) execFileSync("go", ["build", "-o", binary, "./cmd/skillvet"], { cwd: REPOSITORY });

export function native(cwd: string, ...args: string[]) {
  return JSON.parse(spawnSync(binary, [...args, "--format", "json"], { cwd, encoding: "utf8" }).stdout);
}

/** Returns findings in the form of `Tab.findings`. */
export function asShown(findings: Finding[]): (string | undefined)[][] {
  return findings.map(({ rule, severity, path, line, column, message, suggestion, fixable }) => [
    rule,
    severity,
    `${path}:${line}:${column}`,
    message,
    suggestion || undefined,
    fixable ? "Fix" : undefined,
  ]);
}
