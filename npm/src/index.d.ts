/**
 * An in-memory file: its text or bytes, those with permission bits such as 0o755, or a symlink.
 * A folder needs an entry only if it is empty.
 */
export type FileEntry =
  string | Uint8Array | { content: string | Uint8Array; mode?: number } | { symlink: string } | { folder: true };

/**
 * In-memory files by slash-separated path. If no file has a mode, the rules that need modes are
 * reported as skipped; otherwise a file without one is 0o644.
 */
export type Files = Readonly<Record<string, FileEntry>> | ReadonlyMap<string, FileEntry>;

/** Paths on disk (Node only), or in-memory files. */
export type Input = string | readonly string[] | Files;

/** The module: where it is (a URL in browsers, a path or file URL in Node), or the thing itself. */
export type WasmSource = string | URL | Response | BufferSource | WebAssembly.Module;

export interface RunOptions {
  /** Everything that the command can see. */
  files?: Files;
  /** The working directory within `files`; their root by default. */
  cwd?: string;
  /** The environment; empty by default. */
  env?: Record<string, string>;
}

export interface WrittenFile {
  /** Text, unless the file is not UTF-8. */
  content: string | Uint8Array;
  /** Present when the given files have modes. */
  mode?: number;
}

export interface RunResult {
  /** The exit status. */
  status: number;
  stdout: string;
  stderr: string;
  /** The files that the command wrote or changed the mode of, by their path from the root. */
  written: Record<string, WrittenFile>;
}

export interface Options {
  /** Flags of the command, such as `["--strict", "--host", "codex"]`. */
  args?: readonly string[];
  /** The working directory, on disk or within the files. Paths in the report are relative to it. */
  cwd?: string;
}

export type Severity = "error" | "warning" | "info";

/** What a file belongs to. A "document" is a Markdown file that belongs to nothing else. */
export type UnitKind = "skill" | "plugin" | "marketplace" | "agent" | "command" | "instructions" | "document";

/** Lines and columns start at 1, and columns count code points. The end is exclusive. */
export interface Place {
  path: string;
  line: number;
  column: number;
  end_line: number;
  end_column: number;
}

/** Puts `text` in place of a range. The byte offsets count from 0 in the file as it is stored. */
export interface Edit extends Place {
  start_byte: number;
  end_byte: number;
  text: string;
}

export interface Finding extends Place {
  rule: string;
  severity: Severity;
  /** The skill's folder, or "" outside a skill. */
  skill: string;
  kind: UnitKind;
  /** The folder of the skill or plugin, or the file itself for other kinds. */
  unit: string;
  /** Identifies the finding even after its line has moved. */
  fingerprint: string;
  /** The text at fault, as written. */
  claim: string;
  expected?: string;
  message: string;
  /** The evidence, in a few words. */
  reason?: string;
  suggestion: string;
  /** The other places that have the same cause. */
  related?: Place[];
  fixable: boolean;
  /** Present when fixable. Empty when the fix changes no text, or its text holds a secret. */
  edits?: Edit[];
}

export interface CheckReport {
  version: 1;
  passed: boolean;
  summary: {
    skills: number;
    /** A count for each kind that was found. */
    units: Partial<Record<UnitKind, number>>;
    errors: number;
    warnings: number;
    info: number;
    suppressed: number;
  };
  findings: Finding[];
  /** The rules that could not be applied. */
  skipped: { rule: string; reason: string }[];
  /** The files that were named and are not part of anything that a host loads. Absent if there are none. */
  unchecked?: string[];
  /** Present when a configuration file was read. `excluded` counts the files and folders that it hid. */
  config?: { path: string; excluded: number; silenced_safety_rules: string[] };
  /** Present when a baseline was used. `stale` holds the entries whose findings are gone. */
  baseline?: {
    path: string;
    matched: number;
    silenced_safety_rules: string[];
    stale: Pick<Finding, "path" | "rule" | "claim" | "fingerprint">[];
  };
  /** Present when `--ignore-claim` or `ignore_claims` left findings out. */
  ignored_claims?: { matched: number; silenced_safety_rules: string[] };
  /** With `--handoff`: a prompt for the agent that wrote the skills. */
  handoff?: string;
  /** With --fix: the findings that were put right. */
  fixed?: Finding[];
  /** With --diff: what --fix would change, as a patch. */
  diff?: string;
}

/** A degraded skill is loaded, but something is lost or cut, or its name changes. */
export type HostStatus = "loads" | "degraded" | "skipped" | "unknown";

/** What one host does about one fault. */
export interface HostProblem {
  fault: string;
  status: HostStatus;
  path: string;
  line: number;
  column: number;
  message: string;
  /** Completes a sentence about the host, such as "skips the skill". */
  effect: string;
  /** Where the fact comes from, with its version. */
  source?: string;
}

export interface HostVerdict {
  status: HostStatus;
  /** The skill is in no folder that the host reads, so the status is what would happen once it is. */
  as_if_installed?: boolean;
  /** The problems, each as one sentence. */
  reasons: string[];
  problems: HostProblem[];
}

/** How much of a host's listing of skills the collection takes. */
export interface HostBudget {
  host: string;
  used: number;
  limit: number;
  unit: "characters" | "bytes";
  /** The part of `used` that remains, for a host that by default lists no descriptions. */
  without_descriptions?: number;
  skills: number;
  max_skills?: number;
  /** The limit is rough, or rests on a context of `context_tokens`. */
  estimate: boolean;
  context_tokens?: number;
  overflows: boolean;
  /** What the host does when the listing overflows. */
  effect: string;
  largest: { path: string; cost: number }[];
}

export interface HostsReport {
  version: 1;
  hosts: { name: string; title: string }[];
  skills: { path: string; name: string; hosts: Record<string, HostVerdict> }[];
  plugins: HostsReport["skills"];
  budgets: HostBudget[];
  config?: CheckReport["config"];
}

export interface Evidence {
  capability: string;
  path: string;
  line: number;
  evidence: string;
}

export interface CapabilityUse extends Evidence {
  /** The host, program, package, variable, grant or reason; empty where it is not known. */
  detail: string;
  /** True for a use that alone is no reason to audit again, such as a temporary file. */
  light: boolean;
}

export interface Dependency {
  ecosystem: string;
  name: string;
  path: string;
  line: number;
  /** The repository, address or registry that it comes from; absent for the usual registry. */
  source?: string;
}

export interface CapabilitiesReport {
  version: 1;
  skills: {
    name: string;
    path: string;
    capabilities: CapabilityUse[];
    dependencies: Dependency[];
    /** Files that may matter and were not read, or only in part. */
    unexamined: { path: string; reason: string }[];
  }[];
  /** What each plugin ships besides its skills: hooks, servers, agents, commands and scripts. */
  plugins: CapabilitiesReport["skills"];
  /** Folders and archives that may hold more skills. */
  unreadable: { path: string; reason: string }[];
  /** Those, and the unexamined files of every skill and plugin. */
  unexamined: { path: string; reason: string }[];
}

/** Whether to audit again. */
export type Verdict = "YES" | "WATCH" | "NO";

export type ChangeClass = "cosmetic" | "functional" | "capability-expanding" | "safety-reducing";

/** A capability or grant that was gained or lost. */
export interface CapabilityChange extends Evidence {
  /** The host, program, package or grant; empty where it is not known. */
  detail: string;
  /** True for a use that alone is no reason to audit again. */
  light: boolean;
  /** The line is in the older version. */
  old?: true;
}

/** One ground for a verdict. */
export interface DriftReason {
  verdict: Verdict;
  kind: string;
  message: string;
  /** `old` marks a line of the older version; `line` is 0 for a whole file. */
  places: { path: string; line: number; evidence: string; old?: true }[];
}

export interface FileChange {
  path: string;
  status: "changed" | "added" | "removed" | "moved";
  class: ChangeClass;
  summary: string;
}

export interface SkillDrift {
  name: string;
  path: string;
  /** Present where they differ from `name` and `path`. */
  old_name?: string;
  old_path?: string;
  status: "changed" | "added" | "removed" | "unchanged";
  /** "cosmetic" for an unchanged skill. */
  class: ChangeClass;
  /** Distance from the old version, from 0 to 100. */
  score: number;
  verdict: Verdict;
  /** The gravest first. */
  reasons: DriftReason[];
  score_parts: { part: string; count: number; points: number }[];
  gained: CapabilityChange[];
  lost: CapabilityChange[];
  new_hosts: string[];
  new_dependencies: string[];
  lost_dependencies: string[];
  changes: FileChange[];
  /** The changed files that were not read. */
  unexamined: { path: string; reason: string }[];
}

/** What `diff` and `verify` report. */
export interface DiffReport {
  version: 1;
  verdict: Verdict;
  /** A score above this is YES. */
  threshold: number;
  skills: SkillDrift[];
  /** A plugin's skills are among `skills`; its other files are its own. */
  plugins: SkillDrift[];
  /** The changed paths that may matter and were not read. Any makes the verdict at least WATCH. */
  unexamined: { path: string; reason: string }[];
  /** What else the reader should know. Notes do not affect the verdict. */
  notes: string[];
}

/** What `verify --format json` prints. */
export interface VerifyReport extends DiffReport {
  lock: string;
  /** The plugins that a lock of format 1 says nothing about. */
  not_covered: string[];
  /** These two are there only with `--policy`. */
  policy?: string;
  breaches?: Finding[];
}

/** Runs any command line on in-memory files. It rejects only for malformed arguments or a crash. */
export function run(args: readonly string[], options?: RunOptions): Promise<RunResult>;

/** Lints skills. Like the functions below, it rejects where the command would exit with status 2. */
export function check(input: Input, options?: Options): Promise<CheckReport>;

/** Tells which agent hosts will load each skill. */
export function hosts(input: Input, options?: Options): Promise<HostsReport>;

/** Lists what each skill can do, with evidence. */
export function capabilities(input: Input, options?: Options): Promise<CapabilitiesReport>;

/** Compares two versions: two paths, or two maps of files, which are reported under old/ and new/. */
export function diff(before: string | Files, after: string | Files, options?: Options): Promise<DiffReport>;

export interface Skillvet {
  run: typeof run;
  check: typeof check;
  hosts: typeof hosts;
  capabilities: typeof capabilities;
  diff: typeof diff;
}

/** Compiles the module now, or from another place. The other exports do so on first use. */
export function load(source?: WasmSource | Promise<WasmSource>): Promise<Skillvet>;
