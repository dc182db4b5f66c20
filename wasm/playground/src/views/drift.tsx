import type { ComponentChildren } from "preact";
import type { CapabilityChange, ChangeClass, DiffReport, DriftReason, SkillDrift, Verdict } from "skillvet";
import type { Place } from "../state.ts";
import { visible } from "../text.ts";
import { NoSkills } from "./no-skills.tsx";
import { Badge, PlaceLink, placeName, Rows, type Tone, Unexamined } from "./parts.tsx";
import { countUnits, type Unit, UnitTitle, unitsOf } from "./units.tsx";

const VERDICTS: Record<Verdict, { tone: Tone; meaning: string }> = {
  YES: { tone: "error", meaning: "An approval of the old version does not cover this one." },
  WATCH: { tone: "warning", meaning: "Something changed that is worth a look." },
  NO: { tone: "good", meaning: "No grounds were found. Changed prose can still instruct an agent: read it." },
};

const CLASS_TONES: Record<ChangeClass, Tone> = {
  cosmetic: "muted",
  functional: "info",
  "capability-expanding": "warning",
  "safety-reducing": "error",
};

export function Drift({ report }: { report: DiffReport }) {
  const { verdict, unexamined, notes } = report;
  const skills = unitsOf(report);
  if (skills.every(({ status }) => status === "removed") && verdict === "NO") return <NothingCompared />;
  const unchanged = skills.filter(({ status, verdict }) => status === "unchanged" && verdict === "NO");
  const others = skills.filter((skill) => !unchanged.includes(skill)).sort(gravestFirst);
  return (
    <>
      <div class={`verdict is-${VERDICTS[verdict].tone}`} role="status">
        <h3>
          Audit again? <strong data-testid="verdict">{verdict}</strong>
        </h3>
        <p>{VERDICTS[verdict].meaning}</p>
      </div>
      <Unexamined of={unexamined.map(({ path, reason }) => ({ path: withoutSide(path), reason }))} />
      <ul>
        <Rows of={others}>{(skill) => <Skill key={skill.key} skill={skill} />}</Rows>
      </ul>
      {unchanged.length > 0 && (
        <details class="skill">
          <summary>{countUnits(unchanged)} unchanged</summary>
          <ul>
            <Rows of={unchanged}>{({ key, name }) => <li key={key}>{visible(name)}</li>}</Rows>
          </ul>
        </details>
      )}
      <footer class="footnotes">
        {notes.map((note) => (
          <p key={note}>{visible(note)}</p>
        ))}
      </footer>
    </>
  );
}

function gravestFirst(a: SkillDrift, b: SkillDrift): number {
  const order = Object.keys(VERDICTS);
  return order.indexOf(a.verdict) - order.indexOf(b.verdict) || b.score - a.score;
}

/** The command says NO when the new version has no files at all, which would read as a pass. */
function NothingCompared() {
  return (
    <>
      <div class="verdict is-warning" role="status">
        <h3>Nothing was compared</h3>
        <p>The files in the editor hold no skill, so any skill of the old version counts as removed.</p>
      </div>
      <NoSkills />
    </>
  );
}

function Skill({ skill }: { skill: Unit<SkillDrift> }) {
  const parts = skill.score_parts.map(({ part, points }) => `${part} ${points}`);
  return (
    <li class="skill">
      <UnitTitle unit={skill} name={skill.name}>
        <Badge tone={CLASS_TONES[skill.class]}>{skill.status === "changed" ? skill.class : skill.status}</Badge>
      </UnitTitle>
      <p class={`score is-${VERDICTS[skill.verdict].tone}`}>
        Score <strong data-testid="score">{skill.score}</strong> of 100
        <span class="gauge" style={{ "--filled": `${skill.score}%` }} />
      </p>
      <p class="score-parts">{parts.join(" · ")}</p>
      <List title="Why" class="reasons" of={skill.reasons}>
        {(reason) => <Reason reason={reason} />}
      </List>
      <List title="Gained" of={skill.gained}>
        {(change) => <Capability change={change} tone={change.capability === "unanalysed" ? "error" : "warning"} />}
      </List>
      <List title="Lost" of={skill.lost}>
        {(change) => <Capability change={change} tone="muted" />}
      </List>
      <List title="Changed files" of={skill.changes}>
        {(change) => (
          <li>
            <Badge tone={CLASS_TONES[change.class]}>{change.class}</Badge> <Where place={change} />
            <p>{visible(change.summary)}</p>
          </li>
        )}
      </List>
    </li>
  );
}

function List<T>(props: { title: string; class?: string; of: T[]; children(item: T): ComponentChildren }) {
  if (props.of.length === 0) return null;
  return (
    <>
      <h4>{props.title}</h4>
      <ul class={`evidence ${props.class ?? ""}`} aria-label={props.title}>
        <Rows of={props.of}>{props.children}</Rows>
      </ul>
    </>
  );
}

function Reason({ reason: { verdict, message, places } }: { reason: DriftReason }) {
  return (
    <li>
      <p>
        <Badge tone={VERDICTS[verdict].tone}>{verdict}</Badge> <span class="message">{visible(message)}</span>
      </p>
      <ul>
        <Rows of={places}>
          {(place) => (
            <li>
              <Where place={place} />
              {place.evidence && <code>{visible(place.evidence)}</code>}
            </li>
          )}
        </Rows>
      </ul>
    </li>
  );
}

function Capability({ change, tone }: { change: CapabilityChange; tone: Tone }) {
  return (
    <li data-capability={change.capability}>
      <Badge tone={tone}>{change.capability}</Badge> {visible(change.detail)} <Where place={change} />
    </li>
  );
}

/** The report puts the editor's files under new/, and the others under old/. */
function withoutSide(path: string): string {
  return path.slice(path.indexOf("/") + 1);
}

function Where({ place: { path, line, old } }: { place: Place & { old?: true } }) {
  const place = { path: withoutSide(path), line };
  if (old || path.startsWith("old/")) return <span class="place">{placeName(place)}, old version</span>;
  return <PlaceLink place={place} />;
}
