// The package's API in a worker, one call at a time. A worker that fails is replaced.
import type { Skillvet } from "skillvet";
import type { Method, Reply, Request } from "./protocol.ts";

const CALL_SECONDS = 60;

/** The module could not be fetched or compiled. */
export class LoadError extends Error {}

/** The worker died or hung, as opposed to a command that refused its input. */
export class CrashError extends Error {}

class Thread {
  readonly #worker = new Worker(new URL(WORKER_ADDRESS, import.meta.url), { type: "module" });
  readonly loaded = this.#nextReply().catch((error) => {
    throw new LoadError(error.message);
  });

  async call(request: Request): Promise<unknown> {
    await this.loaded;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const timeout = new Promise((_, reject) => {
      timer = setTimeout(() => reject(new CrashError(`no answer in ${CALL_SECONDS} seconds`)), CALL_SECONDS * 1000);
    });
    this.#worker.postMessage(request);
    return Promise.race([this.#nextReply(), timeout]).finally(() => clearTimeout(timer));
  }

  stop(): void {
    this.#worker.terminate();
  }

  #nextReply(): Promise<unknown> {
    return new Promise((resolve, reject) => {
      this.#worker.onerror = (event) => reject(new CrashError(event.message || "the worker's script did not load"));
      this.#worker.onmessage = ({ data }: MessageEvent<Reply>) => {
        if ("value" in data) resolve(data.value);
        else reject(data.error.startsWith("skillvet crashed") ? new CrashError(data.error) : new Error(data.error));
      };
    });
  }
}

let thread: Thread | undefined;
let queue: Promise<unknown> = Promise.resolve();

/** Starts loading the module ahead of the first call, which is the one to report a failure. */
export function warmUp(): void {
  thread ??= new Thread();
  thread.loaded.catch(() => {});
}

export function call<M extends Method>(method: M, ...args: Parameters<Skillvet[M]>): ReturnType<Skillvet[M]> {
  const result = queue.then(() => send({ method, args }));
  queue = result.catch(() => {});
  return result as ReturnType<Skillvet[M]>;
}

async function send(request: Request): Promise<unknown> {
  thread ??= new Thread();
  try {
    return await thread.call(request);
  } catch (error) {
    if (error instanceof LoadError || error instanceof CrashError) {
      thread.stop();
      thread = undefined;
    }
    if (error instanceof CrashError) warmUp();
    throw error;
  }
}
