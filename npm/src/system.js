/**
 * The files that a run sees: the counterpart of cli.System in Go. Names are slash-separated, with no
 * leading slash, and "." is the root. A failure is an Error with one of Node's codes.
 *
 * @typedef {object} Volume
 * @property {string} dir The working directory.
 * @property {string} home
 * @property {(typed: string) => string} path Turns a path as typed into a name.
 * @property {(name: string) => Info} stat
 * @property {(name: string) => Info} lstat
 * @property {(name: string) => {name: string, mode: number}[]} readdir
 * @property {(name: string) => string} readlink
 * @property {(name: string, offset: number, length: number) => Uint8Array} read The next read may reuse the bytes.
 * @property {(name: string, data: Uint8Array) => void} write
 * @property {(name: string) => void} [reserve] Creates an empty folder, or fails with EEXIST.
 * @property {(name: string) => void} [release] Removes that folder.
 * @property {(name: string, mode: number) => void} [chmod] Absent where modes are unknown.
 * @property {Git} [git]
 *
 * @typedef {{mode: number, size: number}} Info A POSIX st_mode, and a size in bytes.
 *
 * @typedef {object} Git
 * @property {(dir: string, stdin: Uint8Array, args: string[]) => Uint8Array} run
 * @property {() => string} tempDir
 * @property {(name: string) => void} removeTempDir
 *
 * @typedef {{write: (bytes: Uint8Array) => void, isTerminal?: boolean}} Stream
 *
 * @typedef {{status: number, headers: [string, string][], body: Uint8Array}} HttpResponse
 *
 * @typedef {object} System
 * @property {Volume} volume
 * @property {Record<string, string | undefined>} env
 * @property {Stream} stdout
 * @property {Stream} stderr
 * @property {{read: (length: number) => Promise<Uint8Array>}} [stdin] Gives no bytes only at its end.
 * @property {(url: string, agent: string, maxBytes: number, timeoutMs: number) => Promise<HttpResponse>} [get]
 */

/** The file types of a POSIX st_mode. */
export const TYPE = { mask: 0o170000, fifo: 0o010000, folder: 0o040000, file: 0o100000, symlink: 0o120000 };

/** How many symlinks Linux follows for one path. */
export const MAX_LINKS = 40;

/**
 * The native build's words for the errors that a run can meet.
 * @type {Record<string, string | undefined>}
 */
export const ERROR_TEXT = {
  EACCES: "permission denied",
  EINVAL: "invalid argument",
  EISDIR: "is a directory",
  ELOOP: "too many levels of symbolic links",
  ENAMETOOLONG: "file name too long",
  ENOENT: "no such file or directory",
  ENOSPC: "no space left on device",
  ENOTDIR: "not a directory",
  EPERM: "operation not permitted",
  EROFS: "read-only file system",
  ERR_INVALID_ARG_VALUE: "invalid argument",
};

/** @param {string} code */
export function systemError(code) {
  return Object.assign(new Error(ERROR_TEXT[code]), { code });
}

/** @param {unknown} error */
export function errorCode(error) {
  return /** @type {{code?: string}} */ (error).code;
}
