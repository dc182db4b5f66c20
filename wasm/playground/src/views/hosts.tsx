import type { HostProblem, HostStatus, HostsReport } from "skillvet";
import { hosts } from "../reports.ts";
import { visible } from "../text.ts";
import { NoSkills } from "./no-skills.tsx";
import { Badge, PlaceLink, Report, Rows, type Tone } from "./parts.tsx";
import { countUnits, type Unit, UnitTitle, unitsOf } from "./units.tsx";

type Skill = Unit<HostsReport["skills"][number]>;

/** The gravest first. */
const STATUSES: Record<HostStatus, { tone: Tone; meaning: string }> = {
  skipped: { tone: "error", meaning: "The host does not find it, passes over it or refuses it." },
  degraded: { tone: "warning", meaning: "It loads, but something is lost or cut, or its name changes." },
  unknown: { tone: "muted", meaning: "It is not known what this host does with it." },
  loads: { tone: "good", meaning: "It loads whole." },
};
const ORDER = Object.keys(STATUSES) as HostStatus[];

const statusOf = (skill: Skill, host: string) => skill.hosts[host]?.status ?? "unknown";
const rankOf = (skill: Skill) => Math.min(...Object.values(skill.hosts).map(({ status }) => ORDER.indexOf(status)));

export function Hosts() {
  return (
    <Report of={hosts}>
      {(report) => {
        const skills = unitsOf(report).sort((a, b) => rankOf(a) - rankOf(b));
        if (skills.length === 0) return <NoSkills />;
        return (
          <>
            <Summary skills={skills} hosts={report.hosts} />
            <Overflows report={report} />
            <ul data-testid="hosts">
              <Rows of={skills}>{(skill) => <Table key={skill.key} skill={skill} hosts={report.hosts} />}</Rows>
            </ul>
            <Key />
          </>
        );
      }}
    </Report>
  );
}

/** Names every host that has trouble, so that none is out of sight on a small screen. */
function Summary({ skills, hosts }: { skills: Skill[]; hosts: HostsReport["hosts"] }) {
  const lines = ORDER.flatMap((status) => {
    const named = hosts.flatMap(({ name, title }) => {
      const affected = skills.filter((skill) => statusOf(skill, name) === status);
      if (affected.length === 0 || (status === "loads" && affected.length < skills.length)) return [];
      return skills.length > 1 && status !== "loads" ? `${title} (${countUnits(affected)})` : title;
    });
    return named.length > 0 ? { status, named } : [];
  });
  return (
    <div class="host-summary" role="status" data-testid="host-summary">
      {lines.map(({ status, named }) => (
        <p key={status}>
          <Badge tone={STATUSES[status].tone}>{status}</Badge> {named.join(", ")}
        </p>
      ))}
    </div>
  );
}

function Key() {
  return (
    <footer class="footnotes">
      {ORDER.map((status) => (
        <p key={status}>
          <Badge tone={STATUSES[status].tone}>{status}</Badge> {STATUSES[status].meaning}
        </p>
      ))}
      <p>A number in brackets refers to the list of faults above the table.</p>
    </footer>
  );
}

const keyOf = ({ path, line, message }: HostProblem) => `${path}:${line}:${message}`;

/** Each fault is told once, under a number by which the hosts that meet it refer to it. */
function Table({ skill, hosts }: { skill: Skill; hosts: HostsReport["hosts"] }) {
  const all = Object.values(skill.hosts).flatMap((verdict) => verdict.problems);
  const faults = new Map(all.map((problem) => [keyOf(problem), problem]));
  const numbers = new Map([...faults.keys()].map((key, i) => [key, i + 1]));
  const rank = ({ name }: { name: string }) => ORDER.indexOf(statusOf(skill, name));
  return (
    <li class="skill">
      <UnitTitle unit={skill} />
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
          {hosts
            .toSorted((a, b) => rank(a) - rank(b))
            .map(({ name, title }) => {
              const { status = "unknown", problems = [] } = skill.hosts[name] ?? {};
              return (
                <tr key={name} data-host={name}>
                  <th scope="row">{title}</th>
                  <td>
                    <Badge tone={STATUSES[status].tone}>{status}</Badge>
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
  return budgets
    .filter((budget) => budget.overflows)
    .map(({ host, effect }) => (
      <p key={host} class="callout is-warning">
        These skills overflow the listing of {hosts.find(({ name }) => name === host)?.title}, which {effect}.
      </p>
    ));
}
