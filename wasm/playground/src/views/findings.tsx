import type { CheckReport, Finding } from "skillvet";
import { fix } from "../actions.ts";
import { RULE_REFERENCE_ADDRESS } from "../catalogue.ts";
import { check } from "../reports.ts";
import { toArgs } from "../settings.ts";
import { files, goTo, settings } from "../state.ts";
import { count, visible } from "../text.ts";
import { Icon } from "../ui/icon.tsx";
import { Badge, NoSkills, placeName, Report, Rows } from "./parts.tsx";

export function Findings() {
  return (
    <Report of={check}>
      {(report) => (
        <>
          <Summary report={report} />
          <ul class="findings" data-testid="findings" aria-label="Findings">
            <Rows of={report.findings}>{(finding) => <Item key={finding.fingerprint} finding={finding} />}</Rows>
          </ul>
          {report.findings.length === 0 && (report.summary.skills === 0 ? <NoSkills /> : <AllClear />)}
          <Footnotes report={report} />
        </>
      )}
    </Report>
  );
}

function Summary({ report: { passed, summary, findings } }: { report: CheckReport }) {
  const counts = [count(summary.errors, "error"), count(summary.warnings, "warning")];
  if (summary.info > 0) counts.push(`${summary.info} info`);
  if (summary.suppressed > 0) counts.push(`${summary.suppressed} suppressed`);
  return (
    <div class="summary">
      <p role="status" data-testid="summary">
        <Badge tone={passed ? "good" : "error"}>{passed ? "Pass" : "Fail"}</Badge> {counts.join(", ")} in{" "}
        {count(summary.skills, "skill")}
      </p>
      {findings.filter((finding) => finding.fixable).length > 1 && <FixButton label="Fix all" />}
    </div>
  );
}

function Item({ finding }: { finding: Finding }) {
  const { rule, severity, message, suggestion, path } = finding;
  return (
    <li class={`finding is-${severity}`} data-rule={rule}>
      <button type="button" class="message" onClick={() => files.value.has(path) && goTo(finding)}>
        {visible(message)}
      </button>
      {suggestion && <p class="suggestion">{visible(suggestion)}</p>}
      <p class="facts">
        <span class={`severity ${severity}`}>{severity}</span>
        <a href={`${RULE_REFERENCE_ADDRESS}#${rule}`}>{rule}</a>
        <span class="place">{`${placeName(finding)}:${finding.column}`}</span>
      </p>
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
    <button type="button" class="button small fix" onClick={onClick}>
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
        On the command line: <code>{visible(["skillvet check", ...toArgs(settings.value)].join(" "))}</code>
      </p>
    </footer>
  );
}
