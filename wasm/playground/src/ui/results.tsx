import { findings } from "../reports.ts";
import { change, view } from "../state.ts";
import { Capabilities } from "../views/capabilities.tsx";
import { Compare } from "../views/compare.tsx";
import { Findings } from "../views/findings.tsx";
import { Hosts } from "../views/hosts.tsx";
import { VIEWS } from "../work.ts";

const PANELS = {
  findings: { title: "Findings", Panel: Findings },
  hosts: { title: "Hosts", Panel: Hosts },
  capabilities: { title: "Capabilities", Panel: Capabilities },
  compare: { title: "Compare", Panel: Compare },
};

function onKeyDown(event: KeyboardEvent): void {
  const at = VIEWS.indexOf(view.value);
  const targets: Record<string, number> = { ArrowLeft: at - 1, ArrowRight: (at + 1) % VIEWS.length, Home: 0, End: -1 };
  const target = targets[event.key];
  if (target === undefined || event.altKey) return;
  event.preventDefault();
  change({ view: VIEWS.at(target) ?? view.value });
  document.getElementById(`tab-${view.value}`)?.focus();
}

export function Results() {
  const { Panel } = PANELS[view.value];
  return (
    <section class="pane results" aria-label="Results">
      <div class="pane-bar tabs" role="tablist" onKeyDown={onKeyDown}>
        {VIEWS.map((name) => (
          <button
            key={name}
            id={`tab-${name}`}
            type="button"
            role="tab"
            aria-selected={name === view.value}
            aria-controls="panel"
            tabIndex={name === view.value ? 0 : -1}
            onClick={() => change({ view: name })}
          >
            {PANELS[name].title}
            {name === "findings" && findings.value.length > 0 && <span class="tally">{findings.value.length}</span>}
          </button>
        ))}
      </div>
      <div
        id="panel"
        key={view.value}
        class="panel"
        role="tabpanel"
        tabIndex={-1}
        aria-labelledby={`tab-${view.value}`}
      >
        <Panel />
      </div>
    </section>
  );
}
