import { createExports } from "./api.js";

export const { load, run, check, hosts, capabilities, diff } = createExports({
  read: (location) => fetch(location),
  disk() {
    throw new TypeError("paths need Node; in a browser, pass a map of files");
  },
});
