// Lets the user say which scripts are executable, where the browser or the archive did not.
import { setModes } from "../actions.ts";
import { hasShebang, scriptsWithoutModes } from "../modes.ts";
import { files } from "../state.ts";
import { count, visible } from "../text.ts";
import { Dialog, dialog } from "./dialog.tsx";

export function ModesWarning() {
  const scripts = scriptsWithoutModes(files.value);
  if (scripts.length === 0) return null;
  return (
    <div class="callout is-warning">
      <p>The page cannot tell which scripts are executable. A download would mark none of them.</p>
      <button type="button" class="button small" onClick={() => (dialog.value = <ModesDialog scripts={scripts} />)}>
        Set modes
      </button>
    </div>
  );
}

function ModesDialog({ scripts }: { scripts: string[] }) {
  function submit({ target }: Event): void {
    const ticked = new FormData(target as HTMLFormElement).getAll("executable");
    setModes(new Set(scripts.filter((_, i) => ticked.includes(String(i)))));
  }
  return (
    <Dialog title="Which scripts are executable?" verb="Apply" onSubmit={submit}>
      <p>
        Of {count(scripts.length, "script")}, those that start with <code>#!</code> are ticked. Every file that you
        leave unticked is marked as not executable.
      </p>
      <div class="listing">
        {scripts.map((path, i) => (
          <label key={path} class="menu-item">
            <input type="checkbox" name="executable" value={i} defaultChecked={hasShebang(files.value.get(path))} />
            {visible(path)}
          </label>
        ))}
      </div>
    </Dialog>
  );
}
