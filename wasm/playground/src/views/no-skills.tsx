import { rename } from "../actions.ts";
import { baseName, filePaths } from "../files.ts";
import { attempt, files } from "../state.ts";
import { visible } from "../text.ts";

// What a browser or a file manager makes of the name: "SKILL (1).md", "SKILL copy.md", "SKILL.md.txt".
const NEARLY_SKILL_FILE = /^skill\b.*\.(md|txt)$/i;

export function NoSkills() {
  const near = filePaths(files.value).find(
    (path) => baseName(path) !== "SKILL.md" && NEARLY_SKILL_FILE.test(baseName(path)),
  );
  const renameIt = (path: string) => attempt("rename that", () => rename(path, path.replace(/[^/]*$/, "SKILL.md")));
  return (
    <div class="empty">
      <p>No skills or plugins were found. A skill is a folder with a file named exactly SKILL.md.</p>
      {near && (
        <button type="button" class="button" onClick={() => renameIt(near)}>
          Rename {visible(baseName(near))} to SKILL.md
        </button>
      )}
    </div>
  );
}
