// Work in a URL fragment, which a browser never sends to the server.
import type { Work } from "../work.ts";
import { fromBase64, restore, store, toBase64 } from "./stored.ts";

// Deflate packs at most 1,032 to 1, so this also bounds what a crafted link can unpack to.
export const MAX_LINK_LENGTH = 64_000;

export async function toFragment(work: Work): Promise<string> {
  const json = new Blob([JSON.stringify(store(work))]).stream();
  const bytes = await new Response(json.pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  checkLength(Math.ceil((bytes.byteLength * 4) / 3));
  return toBase64(new Uint8Array(bytes));
}

export async function fromFragment(packed: string): Promise<Work> {
  checkLength(packed.length);
  const stored = await inflate(packed).catch(() => undefined);
  if (!stored) throw new Error("it is damaged or was cut short");
  return restore(stored);
}

async function inflate(packed: string) {
  return new Response(new Blob([fromBase64(packed)]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

function checkLength(length: number): void {
  if (length <= MAX_LINK_LENGTH) return;
  const [needed, limit] = [length, MAX_LINK_LENGTH].map((number) => number.toLocaleString("en"));
  throw new Error(`the files take ${needed} characters and a link holds ${limit}; pass them on as a zip`);
}
