import { existsSync } from "node:fs";
import { parseArgs } from "node:util";
import { messageOf } from "../src/text.ts";
import { DIST } from "./places.ts";
import { serve } from "./server.ts";

try {
  const { values } = parseArgs({ options: { port: { type: "string", default: "8080" } } });
  if (!existsSync(DIST)) throw new Error('there is no dist/; run "npm run build" first');
  console.log(`The playground is at ${(await serve(Number(values.port))).url}`);
} catch (error) {
  console.error(`cannot serve: ${messageOf(error)}`);
  process.exitCode = 2;
}
