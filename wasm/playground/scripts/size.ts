import { gzipSync } from "node:zlib";

/** The most that the page may download before its first findings, in gzipped bytes. */
export const DOWNLOAD_BUDGET = 4_500_000;

export async function gzippedBytes(addresses: Iterable<string>): Promise<number> {
  const bodies = await Promise.all(Array.from(addresses, async (address) => (await fetch(address)).arrayBuffer()));
  return bodies.reduce((sum, body) => sum + gzipSync(body).length, 0);
}
