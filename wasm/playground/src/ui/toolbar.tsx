import { download } from "../actions.ts";
import { share } from "../address.ts";
import { RULE_REFERENCE_ADDRESS } from "../catalogue.ts";
import { NO_SUPPRESSIONS } from "../settings.ts";
import { change, files, settings } from "../state.ts";
import { visible } from "../text.ts";
import { Icon } from "./icon.tsx";
import { Menu } from "./menu.tsx";
import { OpenMenu } from "./open-menu.tsx";

export function Toolbar() {
  const { presets, hosts, flags } = settings.value;
  return (
    <div class="toolbar">
      <OpenMenu label="Open" side="files" />
      <Menu label="Examples">
        <a class="menu-item" href="#example=broken">
          A broken skill
        </a>
        <a class="menu-item" href="#example=good">
          A good skill
        </a>
        <a class="menu-item" href="#example=drift">
          A skill that drifted
        </a>
        <a class="menu-item" href={RULE_REFERENCE_ADDRESS}>
          An example of each rule…
        </a>
      </Menu>
      <Menu label="Presets" value={brief(presets, "default")}>
        {CATALOGUE.presets.map((name) => (
          <Choice key={name} list="presets" value={name} label={name} />
        ))}
        <p class="menu-note">Later choices win. With none, skillvet.toml or the recommended preset applies.</p>
        <hr />
        <Choice list="flags" value={NO_SUPPRESSIONS} label="Ignore suppression comments" />
        {flags.some((flag) => flag !== NO_SUPPRESSIONS) && (
          <button type="button" class="menu-item" onClick={clearFlags}>
            Clear the other flags
          </button>
        )}
      </Menu>
      <Menu label="Hosts" value={brief(hosts, "none")}>
        {CATALOGUE.hosts.map(({ name, title }) => (
          <Choice key={name} list="hosts" value={name} label={title} />
        ))}
        <p class="menu-note">Adds each chosen host’s rules to the findings.</p>
      </Menu>
      <span class="toolbar-note">Runs in your browser. Nothing leaves this page.</span>
      <button type="button" class="button" onClick={share}>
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

function Choice({ list, value, label }: { list: "presets" | "hosts" | "flags"; value: string; label: string }) {
  const chosen = settings.value[list];
  const checked = chosen.includes(value);
  const toggled = checked ? chosen.filter((other) => other !== value) : [...chosen, value];
  return (
    <label class="menu-item">
      <input
        type="checkbox"
        checked={checked}
        onChange={() => change({ settings: { ...settings.value, [list]: toggled } })}
      />
      {label}
    </label>
  );
}
