import { errorCode } from "./system.js";

/**
 * The native build's words for the commonest failures.
 * @type {Record<string, string | undefined>}
 */
const FAILURE_TEXT = {
  ECONNREFUSED: "connection refused",
  ECONNRESET: "connection reset by peer",
  ENOTFOUND: "no such host",
  UND_ERR_SOCKET: "the connection was closed early",
};

/**
 * Makes one GET request, by the rules of cli.System in Go.
 * @type {NonNullable<import("./system.js").System["get"]>}
 */
export async function get(url, agent, maxBytes, timeoutMs) {
  const signal = AbortSignal.timeout(timeoutMs);
  try {
    const response = await fetch(url, { headers: { "user-agent": agent }, redirect: "manual", signal });
    return { status: response.status, headers: [...response.headers], body: await readBody(response, maxBytes) };
  } catch (error) {
    if (signal.aborted) throw new Error("timed out");
    const cause = /** @type {Error} */ (/** @type {Error} */ (error).cause ?? error);
    throw new Error(FAILURE_TEXT[errorCode(cause) ?? ""] ?? cause.message);
  }
}

/**
 * @param {Response} response
 * @param {number} maxBytes
 */
async function readBody(response, maxBytes) {
  const chunks = [];
  let size = 0;
  for await (const chunk of response.body ?? []) {
    chunks.push(chunk);
    size += chunk.length;
    if (size >= maxBytes) break;
  }
  return Buffer.concat(chunks, Math.min(size, maxBytes));
}
