import type { CheckReport, Finding, UnitKind } from "skillvet";
import { fix } from "../actions.ts";
import { RULE_REFERENCE_ADDRESS } from "../catalogue.ts";
import { isFile } from "../files.ts";
import { check } from "../reports.ts";
import { toArgs } from "../settings.ts";
import { files, goTo, paths, settings } from "../state.ts";
import { commandLine, count, visible } from "../text.ts";
import { once } from "../ui/buttons.tsx";
import { Icon } from "../ui/icon.tsx";
import { UnreadConfig, unreadConfigs } from "./config.tsx";
import { NoSkills } from "./no-skills.tsx";
import { Badge, PlaceLink, placeName, Report, Rows, type Tone, Unexamined } from "./parts.tsx";

const UNIT_NOUNS: Record<UnitKind, string> = {
  skill: "skill",
  plugin: "plugin",
  marketplace: "marketplace",
  agent: "agent",
  command: "command",
  instructions: "instruction file",
  document: "document",
};

// More would push the next finding out of sight.
const RELATED_SHOWN = 8;

/** Says what was checked, such as ["2 skills", "1 plugin"]. Loose documents alone do not make a check. */
function checkedUnits({ summary }: CheckReport): string[] {
  const kinds = (Object.keys(UNIT_NOUNS) as UnitKind[]).filter((kind) => kind !== "document" && summary.units[kind]);
  return kinds.map((kind) => count(summary.units[kind] ?? 0, UNIT_NOUNS[kind]));
}

export function Findings() {
  return (
    <Report of={check}>
      {(report) => (
        <>
          <Summary report={report} />
          <Unexamined of={(report.unchecked ?? []).map((path) => ({ path, reason: "no host loads this file" }))} />
          {!report.config && unreadConfigs.value.slice(0, 1).map((path) => <UnreadConfig key={path} path={path} />)}
          <ul class="findings" data-testid="findings" aria-label="Findings">
            <Rows of={report.findings}>{(finding) => <Item key={finding.fingerprint} finding={finding} />}</Rows>
          </ul>
          {report.findings.length === 0 && (checkedUnits(report).length === 0 ? <NoSkills /> : <AllClear />)}
          <Footnotes report={report} />
        </>
      )}
    </Report>
  );
}

function Summary({ report }: { report: CheckReport }) {
  const { passed, summary, findings } = report;
  const units = checkedUnits(report);
  const counts = [count(summary.errors, "error"), count(summary.warnings, "warning")];
  if (summary.info > 0) counts.push(`${summary.info} info`);
  if (summary.suppressed > 0) counts.push(`${summary.suppressed} suppressed`);
  const [tone, outcome] = outcomeOf(passed, units.length > 0);
  return (
    <div class="summary">
      <p role="status" data-testid="summary">
        <Badge tone={tone}>{outcome}</Badge>
        {(units.length > 0 || findings.length > 0) && ` ${counts.join(", ")}`}
        {units.length > 0 && ` in ${units.join(", ")}`}
      </p>
      {findings.filter((finding) => finding.fixable).length > 1 && <FixButton label="Fix all" />}
    </div>
  );
}

function outcomeOf(passed: boolean, foundAny: boolean): [Tone, string] {
  if (!passed) return ["error", "Fail"];
  return foundAny ? ["good", "Pass"] : ["warning", "Nothing was checked"];
}

function Item({ finding }: { finding: Finding }) {
  const { rule, severity, message, suggestion, reason, related = [], path } = finding;
  return (
    <li class={`finding is-${severity}`} data-rule={rule}>
      <button type="button" class="message" onClick={() => isFile(files.value.get(path)) && goTo(finding)}>
        {visible(message)}
      </button>
      {reason && (
        <p class="reason">
          <span class="muted">Why: </span>
          {visible(reason)}
        </p>
      )}
      {suggestion && <p class="suggestion">{visible(suggestion)}</p>}
      <p class="facts">
        <span class={`severity ${severity}`}>{severity}</span>
        <a href={`${RULE_REFERENCE_ADDRESS}#${rule}`}>{rule}</a>
        <span class="place">{`${placeName(finding)}:${finding.column}`}</span>
      </p>
      {related.length > 0 && (
        <p class="related">
          Also at
          {related.slice(0, RELATED_SHOWN).map((place) => (
            <PlaceLink key={`${placeName(place)}:${place.column}`} place={place} />
          ))}
          {related.length > RELATED_SHOWN && `and ${related.length - RELATED_SHOWN} more`}
        </p>
      )}
      {finding.fixable && <FixButton label="Fix" finding={finding} />}
    </li>
  );
}

function FixButton({ label, finding }: { label: string; finding?: Finding }) {
  function onClick(): void {
    // The button is about to go, and the keyboard's place must not go with it.
    document.getElementById("panel")?.focus({ preventScroll: true });
    void fix(finding);
  }
  return (
    <button type="button" class="button small fix" onClick={once(onClick)}>
      {label}
    </button>
  );
}

function AllClear() {
  return (
    <p class="empty all-clear">
      <Icon name="shield" />
      No findings.
    </p>
  );
}

function Footnotes({ report: { skipped, config } }: { report: CheckReport }) {
  const silenced = config?.silenced_safety_rules ?? [];
  return (
    <footer class="footnotes">
      {skipped.map(({ rule, reason }) => (
        <p key={rule + reason}>
          Skipped <code>{rule}</code>: {visible(reason)}.
        </p>
      ))}
      {config && (
        <p>
          Configured by <code>{visible(config.path)}</code>
          {config.excluded > 0 && `, which excludes ${count(config.excluded, "path")}`}.
        </p>
      )}
      {silenced.length > 0 && <p class="warning">Safety rules turned down: {silenced.join(", ")}.</p>}
      <p>
        On the command line:{" "}
        <code>{visible(commandLine(["skillvet", "check", ...toArgs(settings.value), ...paths.value]))}</code>
      </p>
    </footer>
  );
}
