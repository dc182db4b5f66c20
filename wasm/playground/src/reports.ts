// Keeps each report in step with the work.
import { computed, effect, type ReadonlySignal, signal } from "@preact/signals";
import { call } from "./engine/engine.ts";
import type { Files } from "./files.ts";
import { toArgs } from "./settings.ts";
import { files, old, settings, view } from "./state.ts";

// Long enough to pass over a held key, and short enough that findings seem to keep up.
const PAUSE_MILLISECONDS = 25;

type Job<T> = () => Promise<T>;

export interface Live<T> {
  /** The latest outcome, and the files that it is about. */
  outcome: ReadonlySignal<{ files: Files; report?: T; error?: unknown } | undefined>;
  /** Whether a newer outcome is on its way. */
  busy: ReadonlySignal<boolean>;
  retry(): void;
}

/** Runs the job that `plan` returns whenever a signal that it read changes. Only the newest job waits. */
function live<T>(plan: (files: Files) => Job<T> | undefined): Live<T> {
  const tries = signal(0);
  const wanted = computed(() => ({ files: files.value, job: plan(files.value), tries: tries.value }));
  const answered = signal<typeof wanted.value | undefined>(undefined);
  const outcome = signal<Live<T>["outcome"]["value"]>(undefined);
  let running = false;

  async function catchUp(): Promise<void> {
    if (running) return;
    running = true;
    for (let next = wanted.value; next.job && next !== answered.value; next = wanted.value) {
      const result = await next.job().then(
        (report) => ({ report }),
        (error) => ({ error }),
      );
      outcome.value = { files: next.files, ...result };
      answered.value = next;
    }
    running = false;
  }

  effect(() => {
    if (!wanted.value.job) {
      outcome.value = undefined;
      return;
    }
    const timer = setTimeout(catchUp, PAUSE_MILLISECONDS);
    return () => clearTimeout(timer);
  });
  return { outcome, busy: computed(() => wanted.value !== answered.value), retry: () => tries.value++ };
}

export const check = live((files) => {
  const args = toArgs(settings.value);
  return () => call("check", files, { args });
});

export const hosts = live((files) => (view.value === "hosts" ? () => call("hosts", files) : undefined));

export const capabilities = live((files) =>
  view.value === "capabilities" ? () => call("capabilities", files) : undefined,
);

export const comparison = live((files) => {
  const before = old.value;
  return view.value === "compare" && before ? () => call("diff", before, files) : undefined;
});

export const findings = computed(() => check.outcome.value?.report?.findings ?? []);
