import { load } from "skillvet";
import wasmAddress from "skillvet/skillvet.wasm";
import { messageOf } from "../text.ts";
import type { Reply, Request } from "./protocol.ts";

async function reply(outcome: Promise<unknown>): Promise<void> {
  const message: Reply = await outcome.then(
    (value) => ({ value }),
    (error) => ({ error: messageOf(error) }),
  );
  postMessage(message);
}

void reply(
  load(new URL(wasmAddress, import.meta.url)).then((skillvet) => {
    addEventListener("message", ({ data }: MessageEvent<Request>) => {
      void reply(Reflect.apply(skillvet[data.method], skillvet, data.args));
    });
  }),
);
