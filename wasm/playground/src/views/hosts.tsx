import type { HostProblem, HostStatus, HostsReport } from "skillvet";
import { hosts } from "../reports.ts";
import { visible } from "../text.ts";
import { Badge, NoSkills, PlaceLink, Report, Rows, type Tone } from "./parts.tsx";

const TONES: Record<HostStatus, Tone> = { loads: "good", degraded: "warning", skipped: "error", unknown: "muted" };

export function Hosts() {
  return (
    <Report of={hosts}>
      {(report) => (
        <>
          <ul data-testid="hosts">
            <Rows of={report.skills}>{(skill) => <Table key={skill.path} skill={skill} hosts={report.hosts} />}</Rows>
          </ul>
          {report.skills.length === 0 && <NoSkills />}
          <Overflows report={report} />
        </>
      )}
    </Report>
  );
}

const keyOf = ({ path, line, message }: HostProblem) => `${path}:${line}:${message}`;

/** Each fault is told once, under a number by which the hosts that meet it refer to it. */
function Table({ skill, hosts }: { skill: HostsReport["skills"][number]; hosts: HostsReport["hosts"] }) {
  const all = Object.values(skill.hosts).flatMap((verdict) => verdict.problems);
  const faults = new Map(all.map((problem) => [keyOf(problem), problem]));
  const numbers = new Map([...faults.keys()].map((key, i) => [key, i + 1]));
  return (
    <li class="skill">
      <h3>{visible(skill.path)}</h3>
      <ol class="faults">
        {Array.from(faults, ([key, fault]) => (
          <li key={key}>
            {visible(fault.message)} <PlaceLink place={fault} />
          </li>
        ))}
      </ol>
      <table class="hosts">
        <thead>
          <tr>
            <th scope="col">Host</th>
            <th scope="col" colSpan={2}>
              Will it load?
            </th>
          </tr>
        </thead>
        <tbody>
          {hosts.map(({ name, title }) => {
            const { status = "unknown", problems = [] } = skill.hosts[name] ?? {};
            return (
              <tr key={name} data-host={name}>
                <th scope="row">{title}</th>
                <td>
                  <Badge tone={TONES[status]}>{status}</Badge>
                </td>
                <td>
                  {problems.map((problem) => (
                    <p key={keyOf(problem)} title={problem.source}>
                      {visible(problem.effect)} <span class="muted">({numbers.get(keyOf(problem))})</span>
                    </p>
                  ))}
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </li>
  );
}

function Overflows({ report: { hosts, budgets } }: { report: HostsReport }) {
  return (
    <footer class="footnotes">
      {budgets
        .filter((budget) => budget.overflows)
        .map(({ host, effect }) => (
          <p key={host} class="warning">
            These skills overflow the listing of {hosts.find(({ name }) => name === host)?.title}, which {effect}.
          </p>
        ))}
    </footer>
  );
}
