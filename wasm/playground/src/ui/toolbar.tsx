import { newSkill } from "../actions.ts";
import { PRESETS_ADDRESS, RULE_REFERENCE_ADDRESS } from "../catalogue.ts";
import { NO_SUPPRESSIONS } from "../settings.ts";
import { change, files, settings } from "../state.ts";
import { visible } from "../text.ts";
import { download } from "../transfer/download.ts";
import { EXAMPLES } from "../visits.ts";
import { Icon } from "./icon.tsx";
import { Menu } from "./menu.tsx";
import { OpenMenu } from "./open-menu.tsx";
import { askToShare } from "./share-dialog.tsx";
import { askForText } from "./text-dialog.tsx";
import { SaveStatus, WorkMenu } from "./work-menu.tsx";

function askForNewSkill(): void {
  askForText({ title: "New skill", label: "Name", verb: "Create", initial: "my-skill", accept: newSkill });
}

export function Toolbar() {
  const { presets, hosts, flags } = settings.value;
  return (
    <div class="toolbar">
      <button type="button" class="button" onClick={askForNewSkill}>
        New skill
      </button>
      <OpenMenu label="Open" side="files" />
      <WorkMenu />
      <Menu label="Examples">
        {Object.entries(EXAMPLES).map(([name, { menu }]) => (
          <a key={name} class="menu-item" href={`#example=${name}`}>
            {menu}
          </a>
        ))}
        <a class="menu-item" href={RULE_REFERENCE_ADDRESS}>
          An example of each rule…
        </a>
      </Menu>
      <Menu label="Presets" value={brief(presets, "default")}>
        <p class="menu-note">
          A <a href={PRESETS_ADDRESS}>preset</a> is a set of rules. If you tick several, the later ones win. If you tick
          none, skillvet.toml or the recommended preset applies.
        </p>
        {CATALOGUE.presets.map(({ name, summary }) => (
          <Choice key={name} list="presets" value={name} label={name} hint={summary} />
        ))}
        <hr />
        <Choice
          list="flags"
          value={NO_SUPPRESSIONS}
          label="Ignore suppression comments"
          hint="A skill from elsewhere cannot silence its own findings."
        />
        {flags.some((flag) => flag !== NO_SUPPRESSIONS) && (
          <button type="button" class="menu-item" onClick={clearFlags}>
            Clear the other flags
          </button>
        )}
      </Menu>
      <Menu label="Hosts" value={brief(hosts, "none")}>
        <p class="menu-note">
          A host is a program that loads skills. Ticking one adds its rules to the findings, and limits the Hosts tab to
          it.
        </p>
        {CATALOGUE.hosts.map(({ name, title }) => (
          <Choice key={name} list="hosts" value={name} label={title} />
        ))}
      </Menu>
      <SaveStatus />
      <button type="button" class="button" onClick={askToShare}>
        <Icon name="link" />
        Share
      </button>
      <button type="button" class="button" onClick={download} disabled={files.value.size === 0}>
        <Icon name="download" />
        Download
      </button>
    </div>
  );
}

function brief([first, ...others]: string[], none: string): string {
  return first === undefined ? none : visible(first) + (others.length > 0 ? ` +${others.length}` : "");
}

function clearFlags(): void {
  change({ settings: { ...settings.value, flags: settings.value.flags.filter((flag) => flag === NO_SUPPRESSIONS) } });
}

interface ChoiceProps {
  list: "presets" | "hosts" | "flags";
  value: string;
  label: string;
  hint?: string;
}

function Choice({ list, value, label, hint }: ChoiceProps) {
  const chosen = settings.value[list];
  const checked = chosen.includes(value);
  const toggled = checked ? chosen.filter((other) => other !== value) : [...chosen, value];
  return (
    <label class="menu-item">
      <input
        type="checkbox"
        aria-label={label}
        checked={checked}
        onChange={() => change({ settings: { ...settings.value, [list]: toggled } })}
      />
      <span>
        {label}
        {hint && <small>{hint}</small>}
      </span>
    </label>
  );
}
