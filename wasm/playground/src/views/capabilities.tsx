import type { CapabilitiesReport, CapabilityUse } from "skillvet";
import { capabilities } from "../reports.ts";
import { visible } from "../text.ts";
import { NoSkills } from "./no-skills.tsx";
import { Badge, PlaceLink, Report, Rows, Unexamined } from "./parts.tsx";
import { type Unit, UnitTitle, unitsOf } from "./units.tsx";

const UNANALYSED = "unanalysed";

export function Capabilities() {
  return (
    <Report of={capabilities}>
      {({ skills, plugins, unexamined }) => (
        <>
          <Unexamined of={unexamined} />
          <ul data-testid="capabilities">
            <Rows of={unitsOf({ skills, plugins })}>{(unit) => <Skill key={unit.key} skill={unit} />}</Rows>
          </ul>
          {skills.length + plugins.length === 0 && <NoSkills />}
          <footer class="footnotes">
            <p>Read from scripts, commands and frontmatter, never run. Prose can ask an agent for more than this.</p>
          </footer>
        </>
      )}
    </Report>
  );
}

function Skill({ skill }: { skill: Unit<CapabilitiesReport["skills"][number]> }) {
  const used = new Set(skill.capabilities.map((use) => use.capability));
  const names = [...used].sort((a, b) => Number(b === UNANALYSED) - Number(a === UNANALYSED));
  return (
    <li class="skill">
      <UnitTitle unit={skill} />
      {names.length === 0 && (
        <p class="muted">No capabilities found{skill.unexamined.length > 0 && " in the files that were read"}.</p>
      )}
      {names.map((name) => (
        <Uses key={name} name={name} uses={skill.capabilities.filter((use) => use.capability === name)} />
      ))}
      {skill.dependencies.length > 0 && (
        <>
          <h4>Dependencies</h4>
          <ul class="evidence">
            <Rows of={skill.dependencies}>
              {(dependency) => (
                <li>
                  {visible(dependency.name)} ({dependency.ecosystem}) <PlaceLink place={dependency} />
                </li>
              )}
            </Rows>
          </ul>
        </>
      )}
    </li>
  );
}

function Uses({ name, uses }: { name: string; uses: CapabilityUse[] }) {
  return (
    <section data-capability={name} class={name === UNANALYSED ? "callout is-error" : undefined}>
      <h4>
        <Badge tone={name === UNANALYSED ? "error" : "info"}>{name}</Badge>
      </h4>
      {name === UNANALYSED && <p>skillvet could not tell what this does, so it may do anything. Read it yourself.</p>}
      <ul class="evidence">
        <Rows of={uses}>
          {(use) => (
            <li>
              {use.detail && <strong>{visible(use.detail)} </strong>}
              {use.light && <span class="muted">light use </span>}
              <PlaceLink place={use} />
              {use.evidence && <code>{visible(use.evidence)}</code>}
            </li>
          )}
        </Rows>
      </ul>
    </section>
  );
}
