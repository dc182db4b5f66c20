import type { Skillvet } from "skillvet";

export type Method = keyof Skillvet;

export interface Request {
  method: Method;
  args: unknown[];
}

/** The worker's first reply says whether the module loaded. Each later one answers a request. */
export type Reply = { value: unknown } | { error: string };
