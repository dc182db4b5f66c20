import { systemError } from "./system.js";

/** A name that Windows would read as another path, a stream or a device. */
const NOT_A_WINDOWS_NAME = /[\\:]|(^|\/)(con|prn|aux|nul|com\d|lpt\d)($|\/)/i;

/**
 * Converts between the machine's absolute paths and a volume's names, as cmd/skillvet does. On
 * Windows the drive or share is the first part of a name: `C:\a` is "C:/a".
 *
 * @param {typeof import("node:path").posix} path node:path, or its win32 or posix flavour.
 */
export function pathConverter(path) {
  const windows = path.sep === "\\";

  /** @param {string} absolute */
  function toName(absolute) {
    if (!windows) return path.resolve(absolute).slice(1) || ".";
    const plain = path.resolve(absolute.replace(/^\\\\\?\\UNC\\/, "\\\\").replace(/^\\\\\?\\/, ""));
    const { root } = path.parse(plain);
    const volume = root.replace(/\\$/, "").replace(/^[a-z]:$/, (drive) => drive.toUpperCase());
    return [volume, ...plain.slice(root.length).split("\\").filter(Boolean)].join("/");
  }

  /** @param {string} name */
  function toPath(name) {
    if (name === ".") return path.sep;
    if (!windows) return `/${name}`;
    const [volume, ...parts] = name.split("/");
    if (path.parse(`${volume}\\`).root !== `${volume}\\` || NOT_A_WINDOWS_NAME.test(parts.join("/"))) {
      throw systemError("ENOENT");
    }
    return `${volume}\\${parts.join("\\")}`;
  }

  /** @param {string} target A symlink's target. */
  function toTarget(target) {
    if (!windows) return target;
    return path.parse(target).root.length > 1 ? `/${toName(target)}` : target.replaceAll("\\", "/");
  }

  return { toName, toPath, toTarget };
}
