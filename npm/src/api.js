import { execute } from "./bridge.js";
import { fileEntries, memoryVolume } from "./memory.js";
import { recorder } from "./text.js";

/** @import { Files, Input, Options, Skillvet, WasmSource } from "./index.js" */
/** @import { Volume } from "./system.js" */

/**
 * What Node and browsers do differently.
 *
 * @typedef {object} Platform
 * @property {(location: string | URL) => Promise<BufferSource | Response>} read
 * @property {(cwd?: string) => Volume} disk
 */

const STATUS_CANNOT_RUN = 2;

/**
 * Builds the package's exports.
 *
 * @param {Platform} platform
 * @returns {Skillvet & {load: typeof import("./index.js").load}}
 */
export function createExports(platform) {
  /** @type {Promise<WebAssembly.Module> | undefined} */
  let bundled;
  const compileBundled = () => {
    bundled ??= compile(new URL("../dist/skillvet.wasm", import.meta.url), platform).catch((error) => {
      bundled = undefined;
      throw error;
    });
    return bundled;
  };
  return {
    ...commands(compileBundled, platform),
    async load(source) {
      const module = await (source === undefined ? compileBundled() : compile(await source, platform));
      return commands(async () => module, platform);
    },
  };
}

/**
 * @param {WasmSource} source
 * @param {Platform} platform
 * @returns {Promise<WebAssembly.Module>}
 */
async function compile(source, platform) {
  if (source instanceof WebAssembly.Module) return source;
  const loaded = typeof source === "string" || source instanceof URL ? await platform.read(source) : source;
  if (!("arrayBuffer" in loaded)) return WebAssembly.compile(loaded);
  if (!loaded.ok) throw new Error(`cannot load ${loaded.url}: HTTP status ${loaded.status}`);
  // Streaming is faster and lets a browser cache the machine code, but it insists on this type.
  return loaded.headers.get("content-type") === "application/wasm"
    ? WebAssembly.compileStreaming(loaded)
    : WebAssembly.compile(await loaded.arrayBuffer());
}

/**
 * @param {() => Promise<WebAssembly.Module>} getModule
 * @param {Platform} platform
 * @returns {Skillvet}
 */
function commands(getModule, platform) {
  /**
   * @param {readonly string[]} args
   * @param {Volume} volume
   * @param {Record<string, string>} [env]
   */
  async function capture(args, volume, env = {}) {
    checkArgs(args);
    const [stdout, stderr] = [recorder(), recorder()];
    const status = await execute(await getModule(), args, { volume, env, stdout, stderr });
    return { status, stdout: stdout.text(), stderr: stderr.text() };
  }

  /**
   * @param {string} command
   * @param {readonly string[]} paths
   * @param {Volume} volume
   * @param {Options} options
   */
  async function report(command, paths, volume, { args = [], ...rest }) {
    checkArgs(args);
    const unknown = Object.keys(rest).find((key) => key !== "cwd");
    if (unknown) throw new TypeError(`unknown option ${JSON.stringify(unknown)}; put the command's flags in args`);
    if (paths.length === 0) throw new TypeError("the array of paths is empty");
    const { status, stdout, stderr } = await capture([command, ...args, "--format=json", "--", ...paths], volume);
    if (status >= STATUS_CANNOT_RUN || stdout === "") throw new Error(stderr.trim() || `${command} printed no report`);
    return JSON.parse(stdout);
  }

  /** @param {string} command */
  const reporter =
    (command) =>
    async (/** @type {Input} */ input, /** @type {Options} */ options = {}) =>
      typeof input === "string" || Array.isArray(input)
        ? report(command, [input].flat(), platform.disk(options.cwd), options)
        : report(command, ["."], memoryVolume(/** @type {Files} */ (input), options.cwd), options);

  return {
    async run(args, { files = {}, cwd, env } = {}) {
      const volume = memoryVolume(files, cwd);
      return { ...(await capture(args, volume, env)), written: volume.written() };
    },
    check: reporter("check"),
    hosts: reporter("hosts"),
    capabilities: reporter("capabilities"),
    async diff(before, after, options = {}) {
      if (typeof before === "string" && typeof after === "string") {
        return report("diff", [before, after], platform.disk(options.cwd), options);
      }
      if (typeof before === "string" || typeof after === "string") {
        throw new TypeError("diff takes two paths or two maps of files");
      }
      const files = new Map([...under("old", before), ...under("new", after)]);
      return report("diff", ["old", "new"], memoryVolume(files), options);
    },
  };
}

/**
 * Moves files into a folder, which its ".git" makes exist even if empty and keeps links from leaving.
 *
 * @param {string} folder
 * @param {Files} files
 */
function under(folder, files) {
  const entries = fileEntries(files).filter(([path]) => !/^\.git(\/|$)/.test(path));
  entries.push([".git/HEAD", ""]);
  return entries.map(([path, file]) => /** @type {const} */ ([`${folder}/${path}`, file]));
}

/** @param {unknown} args */
function checkArgs(args) {
  if (!Array.isArray(args) || args.some((arg) => typeof arg !== "string")) {
    throw new TypeError("args must be an array of strings");
  }
}
