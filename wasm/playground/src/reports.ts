// Keeps each report in step with the work.
import { computed, effect, type ReadonlySignal, signal } from "@preact/signals";
import * as commands from "./engine/commands.ts";
import type { Files } from "./files.ts";
import { toArgs, toHostArgs } from "./settings.ts";
import { files, old, paths, settings, view } from "./state.ts";
import { messageOf } from "./text.ts";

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
  const args = [...toArgs(settings.value), ...paths.value];
  return () => commands.check(files, args);
});

export const hosts = live((files) => {
  const args = [...toHostArgs(settings.value), ...paths.value];
  return view.value === "hosts" ? () => commands.hosts(files, args) : undefined;
});

export const capabilities = live((files) => {
  const args = paths.value;
  return view.value === "capabilities" ? () => commands.capabilities(files, args) : undefined;
});

export const comparison = live((files) => {
  const before = old.value;
  return view.value === "compare" && before ? () => commands.diff(before, files) : undefined;
});

export const findings = computed(() => check.outcome.value?.report?.findings ?? []);

/** The line of the configuration that stopped the check, from the command's "PATH:LINE: MESSAGE". */
export const configError = computed(() => {
  const error = messageOf(check.outcome.value?.error);
  const [, path, line, message = ""] = error.match(/^skillvet: (.+?\.toml):(\d+)(?::\d+)?: (.*)/) ?? [];
  return path ? { path, line: Number(line), message } : undefined;
});
