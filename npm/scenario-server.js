// Runs command lines for the scenarios in cmd/skillvet, one after another, as the launcher of the package in
// the given folder would. A process for each would spend most of its time compiling the module again.
// Each request and each reply is a line of JSON, with bytes in base64.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { setFlagsFromString } from "node:v8";

const packageDir = process.argv[2];
const load = (name) => import(pathToFileURL(join(packageDir, "src", name)).href);
const [{ execute }, { diskVolume }, { get }] = await Promise.all(["bridge.js", "disk.js", "http.js"].map(load));

// In runs this short, optimising Go's huge functions takes longer than it saves.
setFlagsFromString("--wasm-tiering-budget=300000000");
const module = new WebAssembly.Module(readFileSync(join(packageDir, "dist/skillvet.wasm")));

function output() {
  const chunks = [];
  return {
    write: (bytes) => void chunks.push(Buffer.from(bytes)),
    base64: () => Buffer.concat(chunks).toString("base64"),
  };
}

function input(base64) {
  let rest = Buffer.from(base64, "base64");
  return {
    async read(length) {
      const bytes = rest.subarray(0, length);
      rest = rest.subarray(length);
      return bytes;
    },
  };
}

function enter(dir, env) {
  process.chdir(dir);
  for (const name of Object.keys(process.env)) delete process.env[name];
  Object.assign(process.env, env);
}

for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  enter(request.dir, request.env);
  const [stdout, stderr] = [output(), output()];
  const volume = diskVolume(request.dir);
  const system = { volume, env: process.env, stdin: input(request.stdin), stdout, stderr, get };
  const status = await execute(module, request.args, system);
  // Windows cannot remove a folder that a process is in.
  process.chdir(packageDir);
  console.log(JSON.stringify({ status, stdout: stdout.base64(), stderr: stderr.base64() }));
}
