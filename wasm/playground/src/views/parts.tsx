// What the views share.
import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { CrashError, LoadError } from "../engine/engine.ts";
import { isFile } from "../files.ts";
import { check, configError, type Live } from "../reports.ts";
import { files, goTo, type Place } from "../state.ts";
import { messageOf, visible } from "../text.ts";

// Each row is drawn again after every keystroke.
const ROWS_AT_A_TIME = 200;

/** Shows a report, or why there is none. */
export function Report<T>({ of, children }: { of: Live<T>; children(report: T): ComponentChildren }) {
  const outcome = of.outcome.value;
  return (
    <div class="report" aria-busy={of.busy.value}>
      {!outcome && <p class="empty loading">{check.outcome.value ? "Checking…" : "Loading skillvet…"}</p>}
      {outcome && (outcome.report ? children(outcome.report) : <Failure error={outcome.error} retry={of.retry} />)}
    </div>
  );
}

function Failure({ error, retry }: { error: unknown; retry(): void }) {
  const [title, advice] =
    error instanceof LoadError
      ? ["skillvet did not load", "Nothing was checked. It needs WebAssembly and one download from this site."]
      : error instanceof CrashError
        ? [
            "skillvet crashed",
            "It was restarted, and your files are as you left them. The next edit checks them again.",
          ]
        : ["skillvet could not run", "Nothing was checked."];
  return (
    <div class="failure" role="alert">
      <h3>{title}</h3>
      <p>{advice}</p>
      <pre>{visible(messageOf(error))}</pre>
      {configError.value && <PlaceLink place={configError.value} />}
      <button type="button" class="button" onClick={retry}>
        Try again
      </button>
    </div>
  );
}

export function placeName({ path, line }: Place): string {
  return visible(line ? `${path}:${line}` : path);
}

/** Names a place, and goes there if the editor has the file. */
export function PlaceLink({ place }: { place: Place }) {
  if (!isFile(files.value.get(place.path))) return <span class="place">{placeName(place)}</span>;
  return (
    <button type="button" class="place" onClick={() => goTo(place)}>
      {placeName(place)}
    </button>
  );
}

/** The items of a list that may be long. */
export function Rows<T>({ of, children }: { of: T[]; children(item: T): ComponentChildren }) {
  const limit = useSignal(ROWS_AT_A_TIME);
  return (
    <>
      {of.slice(0, limit.value).map(children)}
      {of.length > limit.value && (
        <li class="more">
          <button type="button" class="button small" onClick={() => (limit.value += ROWS_AT_A_TIME)}>
            Show more ({(of.length - limit.value).toLocaleString("en")} left)
          </button>
        </li>
      )}
    </>
  );
}

/** Lists what a report does not cover. It comes before the rest, which would otherwise read as complete. */
export function Unexamined({ of }: { of: { path: string; reason: string }[] }) {
  if (of.length === 0) return null;
  return (
    <section class="callout is-warning" data-testid="unexamined">
      <h3>Not examined</h3>
      <ul>
        <Rows of={of}>
          {({ path, reason }) => (
            <li>
              <span class="place">{visible(path)}</span>: {visible(reason)}
            </li>
          )}
        </Rows>
      </ul>
    </section>
  );
}

export type Tone = "good" | "info" | "warning" | "error" | "muted";

export function Badge({ tone, children }: { tone: Tone; children: ComponentChildren }) {
  return <span class={`badge ${tone}`}>{children}</span>;
}
