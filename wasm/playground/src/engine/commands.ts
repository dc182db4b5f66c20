// The commands that the page runs, with the arguments that a user would type.
import type { CapabilitiesReport, CheckReport, DiffReport, Finding, HostsReport, RunResult } from "skillvet";
import { archiveNames, isArchive, packAll } from "../archive/formats.ts";
import { edited } from "../edits.ts";
import { type Entry, type Files, inFolder } from "../files.ts";
import { modeOf, PLAIN_MODE } from "../modes.ts";
import { subjectsOf } from "../work.ts";
import { call } from "./engine.ts";

const STATUS_CANNOT_RUN = 2;
// As in the command's own --fix: one fix can reveal the next.
const MAX_FIX_PASSES = 25;

const GIT_FOLDER: Entry = { folder: true };

async function run(files: Files, args: string[]): Promise<RunResult> {
  const result = await call("run", args, { files });
  if (result.status >= STATUS_CANNOT_RUN) throw new Error(result.stderr.trim());
  return result;
}

async function report<T>(files: Files, args: string[]): Promise<T> {
  const { stdout, stderr } = await run(files, [...args, "--format=json"]);
  if (stdout === "") throw new Error(stderr.trim() || `${args[0]} printed no report`);
  return JSON.parse(stdout);
}

function reporter<T>(command: string) {
  return async (files: Files, args: string[]) => report<T>(await packAll(files), [command, ...args]);
}

export const check = reporter<CheckReport>("check");
export const hosts = reporter<HostsReport>("hosts");
export const capabilities = reporter<CapabilitiesReport>("capabilities");

/** The report puts the two versions under old/ and new/. */
export async function diff(before: Files, after: Files): Promise<DiffReport> {
  const files = new Map([...(await version("old", before)), ...(await version("new", after))]);
  return report(files, ["diff", versionPath("old", before), versionPath("new", after)]);
}

/** A .git makes the folder exist even if it is empty, and keeps links from leading to the other version. */
async function version(folder: string, files: Files): Promise<[string, Entry][]> {
  return inFolder<Entry>(folder, [[".git", GIT_FOLDER], ...(await packAll(files))]);
}

function versionPath(folder: string, files: Files): string {
  const names = subjectsOf(files);
  if (names.length === 1) return `${folder}/${names[0]}`;
  const packed = names.find((name) => isArchive(files, name));
  if (packed) throw new Error(`the ${folder} version holds "${packed}" and more; an archive is compared on its own`);
  return folder;
}

/** Returns the files after the fix of one finding, or after every fix. */
export async function fix(files: Files, args: string[], finding?: Finding): Promise<Files> {
  if (finding || archiveNames(files).length === 0) return fixOnly(files, args, finding ? [finding] : []);
  // --fix writes to no archive, so it is run on the unpacked folder, for just what was found in the archive.
  let fixed = files;
  for (let pass = 0; pass < MAX_FIX_PASSES; pass++) {
    const fixable = (await check(fixed, args)).findings.filter((each) => each.fixable);
    const next = fixable.length > 0 ? await fixOnly(fixed, args, fixable) : fixed;
    if (next === fixed) break;
    fixed = next;
  }
  return fixed;
}

async function fixOnly(files: Files, args: string[], findings: Finding[]): Promise<Files> {
  const only = findings.map(({ fingerprint }) => `--only=${fingerprint}`);
  // An archive is a repository of its own, and fingerprints depend on where the repository starts.
  const roots = archiveNames(files).map((name) => [`${name}/.git`, files.get(`${name}/.git`) ?? GIT_FOLDER] as const);
  const result = await run(new Map([...files, ...roots]), ["check", ...args, "--fix", ...only]);
  const changes = Object.entries(result.written).map(([path, { content, mode }]) => {
    // skillvet takes an unknown mode for the plain one, which is no reason to record it.
    const isUnknown = modeOf(files.get(path)) === undefined && mode === PLAIN_MODE;
    return [path, { content, mode: isUnknown ? undefined : mode }] as const;
  });
  return changes.length > 0 ? edited(files, new Map(changes)) : files;
}
