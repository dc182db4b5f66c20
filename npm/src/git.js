import { spawnSync } from "node:child_process";
import { errorCode } from "./system.js";

// The environment is the one that cmd/skillvet/git.go explains.
const REPOSITORY_VARIABLES = [
  "GIT_ALTERNATE_OBJECT_DIRECTORIES",
  "GIT_COMMON_DIR",
  "GIT_CONFIG",
  "GIT_DIR",
  "GIT_GRAFT_FILE",
  "GIT_IMPLICIT_WORK_TREE",
  "GIT_INDEX_FILE",
  "GIT_INTERNAL_SUPER_PREFIX",
  "GIT_NO_REPLACE_OBJECTS",
  "GIT_OBJECT_DIRECTORY",
  "GIT_PREFIX",
  "GIT_REPLACE_REF_BASE",
  "GIT_SHALLOW_FILE",
  "GIT_WORK_TREE",
];
const NO_PROMPTS = {
  GIT_TERMINAL_PROMPT: "0",
  GCM_INTERACTIVE: "never",
  SSH_ASKPASS_REQUIRE: "force",
  SSH_ASKPASS: "false",
};

/**
 * Runs git in a folder and returns its standard output.
 *
 * @param {string} dir
 * @param {Uint8Array} input
 * @param {string[]} args
 */
export function runGit(dir, input, args) {
  const inherited = Object.entries(process.env).filter(([name]) => !REPOSITORY_VARIABLES.includes(name));
  const { error, status, signal, stdout, stderr } = spawnSync("git", ["-C", dir, ...args], {
    input,
    // Windows looks for a program in this folder first, so it must not be one that is being checked.
    cwd: new URL(".", import.meta.url),
    env: { GIT_ASKPASS: "", ...Object.fromEntries(inherited), ...NO_PROMPTS, GIT_NO_LAZY_FETCH: "1", LC_ALL: "C" },
    maxBuffer: Number.POSITIVE_INFINITY,
    windowsHide: true,
  });
  if (status === 0) return stdout;
  if (error && errorCode(error) === "ENOENT") throw new Error("git is not installed, or is not on PATH");
  if (error && !stderr) throw new Error(`cannot start git: ${error.message}`);
  throw new Error(stderr.toString().trim() || `git: ${signal ? `signal: ${signal}` : `exit status ${status}`}`);
}
