import type { HostsReport } from "skillvet";
import { hosts } from "../reports.ts";
import { visible } from "../text.ts";
import { Badge, NoSkills, PlaceLink, Report, Rows, type Tone } from "./parts.tsx";

const TONES: Record<string, Tone> = { loads: "good", degraded: "warning", skipped: "error" };

export function Hosts() {
  return (
    <Report of={hosts}>
      {(report) =>
        report.skills.length === 0 ? (
          <NoSkills />
        ) : (
          <ul data-testid="hosts">
            <Rows of={report.skills}>{(skill) => <Table key={skill.path} skill={skill} hosts={report.hosts} />}</Rows>
          </ul>
        )
      }
    </Report>
  );
}

function Table({ skill, hosts }: { skill: HostsReport["skills"][number]; hosts: HostsReport["hosts"] }) {
  return (
    <li class="skill">
      <h3>{visible(skill.path)}</h3>
      <table class="hosts">
        <thead>
          <tr>
            <th scope="col">Host</th>
            <th scope="col">Will it load?</th>
          </tr>
        </thead>
        <tbody>
          {hosts.map(({ name, title }) => {
            const { status = "unknown", problems = [] } = skill.hosts[name] ?? {};
            return (
              <tr key={name} data-host={name}>
                <th scope="row">{title}</th>
                <td>
                  <Badge tone={TONES[status] ?? "muted"}>{status}</Badge>
                  {problems.map((problem) => (
                    <p key={problem.message}>
                      {visible(problem.message)} <PlaceLink place={problem} />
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
