// The JavaScript half of `await` in wasm/bridge.go: operations that finish in the event loop.
import { decodeName } from "./text.js";

/** @import { Fields, Operations } from "./bridge.js" */
/** @typedef {Record<string, (fields: Uint8Array[]) => Promise<Fields | undefined>>} SlowOperations */

/**
 * Go starts an operation and gets a ticket. It is called back when the operation has settled, and
 * then hands in the ticket for the outcome.
 *
 * @param {SlowOperations} slow
 */
export function pendingOperations(slow) {
  /** @type {Map<string, {settled: Promise<void>, outcome?: () => Fields | undefined}>} */
  const pending = new Map();
  let tickets = 0;
  /** @type {(cause: unknown) => void} */
  let crash;
  /** @type {Operations} */
  const operations = {
    start([operation, ...fields]) {
      const ticket = String(tickets++);
      const keep = (/** @type {() => Fields | undefined} */ outcome) => {
        if (pending.has(ticket)) pending.set(ticket, { settled, outcome });
      };
      const settled = slow[decodeName(operation)](fields).then(
        (result) => keep(() => result),
        (error) =>
          keep(() => {
            throw error;
          }),
      );
      pending.set(ticket, { settled });
      return [ticket];
    },
    outcome([ticket]) {
      const outcome = pending.get(decodeName(ticket))?.outcome;
      pending.delete(decodeName(ticket));
      return outcome?.();
    },
  };
  return {
    operations,
    /** Rejects if Go crashes after a callback has resumed it. */
    crashed: new Promise((_, reject) => {
      crash = reject;
    }),
    /**
     * @param {string} ticket
     * @param {() => void} resume
     */
    whenSettled(ticket, resume) {
      pending
        .get(ticket)
        ?.settled.then(() => pending.has(ticket) && resume())
        .catch(crash);
    },
    /** Keeps a run that has ended from being resumed. */
    abandon: () => pending.clear(),
  };
}
