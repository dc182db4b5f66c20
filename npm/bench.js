// Times the launcher's `check .` in a folder. Another command, if one is given, runs there in turn
// with it, so that the ratio holds on a machine whose speed varies.
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

const MIN_ROUNDS = 5;
const MIN_MILLISECONDS = 10_000;

const [cwd, ...other] = process.argv.slice(2);
if (!cwd) {
  console.error("usage: node npm/bench.js FOLDER [COMMAND...]");
  process.exit(2);
}
const launcher = [process.execPath, fileURLToPath(new URL("bin/skillvet.js", import.meta.url)), "check", "."];
const commands = other.length > 0 ? [launcher, other] : [launcher];

/** @param {string[]} command */
function seconds([program, ...args]) {
  const start = performance.now();
  const { status, error } = spawnSync(program, args, { cwd, stdio: ["ignore", "ignore", "inherit"] });
  // Status 1 only means that there are findings.
  if (status !== 0 && status !== 1) {
    console.error(`cannot time ${program} in ${cwd}: ${error?.message ?? `exit status ${status}`}`);
    process.exit(2);
  }
  return (performance.now() - start) / 1000;
}

/** @type {number[][]} */
const rounds = [];
while (rounds.length < MIN_ROUNDS || performance.now() < MIN_MILLISECONDS) rounds.push(commands.map(seconds));

const medians = commands.map((_, i) => rounds.map((round) => round[i]).sort((a, b) => a - b)[rounds.length >> 1]);
console.log(`median of ${rounds.length} runs`);
for (const [i, command] of commands.entries()) console.log(`${medians[i].toFixed(3)} s  ${command.join(" ")}`);
if (other.length > 0) console.log(`ratio ${(medians[0] / medians[1]).toFixed(2)}`);
