/** Standard input, which is opened only if a command reads it. `close` lets the process end. */
export function standardInput() {
  /** @type {AsyncIterator<Uint8Array> | undefined} */
  let chunks;
  let unread = new Uint8Array();
  return {
    /** @param {number} length */
    async read(length) {
      chunks ??= process.stdin[Symbol.asyncIterator]();
      if (unread.length === 0) unread = (await chunks.next()).value ?? unread;
      const bytes = unread.subarray(0, length);
      unread = unread.subarray(length);
      return bytes;
    },
    close() {
      if (chunks) process.stdin.destroy();
    },
  };
}
