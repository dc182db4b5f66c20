import { readFile } from "node:fs/promises";
import { createExports } from "./api.js";
import { diskVolume } from "./disk.js";

export const { load, run, check, hosts, capabilities, diff } = createExports({
  read: (location) => readFile(String(location).startsWith("file:") ? new URL(location) : location),
  disk: (cwd = process.cwd()) => diskVolume(cwd),
});
