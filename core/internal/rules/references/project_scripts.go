package references

import (
	"strings"

	"github.com/skillvet/skillvet/core/internal/claim"
	"github.com/skillvet/skillvet/core/internal/command"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// minProjectCommands keeps a line or two of set-up from deciding what a whole page is about.
const minProjectCommands = 10

// isProjectsScript reports whether the rest of the page puts a path under "scripts/" in the user's
// project. It is for a skill that has no such folder, where only wording speaks for a fault.
func isProjectsScript(u *unit.Unit, m *claim.Mention) bool {
	return strings.HasPrefix(m.Path, "scripts/") && (isInWorkingFolder(u, m) || operatesProject(u))
}

// isInWorkingFolder reports whether the path is in a folder below "scripts/" to which the page has files written.
func isInWorkingFolder(u *unit.Unit, m *claim.Mention) bool {
	type writtenKey struct{}
	written := unit.Memo(u, writtenKey{}, func() map[string]bool {
		folders := map[string]bool{}
		for _, other := range claim.Mentions(u) {
			if folder := folderBelowScripts(other.Path); folder != "" && other.IsOutput() {
				folders[folder] = true
			}
		}
		return folders
	})
	return written[folderBelowScripts(m.Path)]
}

// folderBelowScripts returns "a" for "scripts/a/b.py", and "" for a path of any other form.
func folderBelowScripts(name string) string {
	if parts := strings.SplitN(name, "/", 3); len(parts) == 3 && parts[0] == "scripts" {
		return parts[1]
	}
	return ""
}

// operatesProject reports whether most of the page's commands build, test or deploy a project.
func operatesProject(u *unit.Unit) bool {
	type operatesKey struct{}
	return unit.Memo(u, operatesKey{}, func() bool {
		all, onProject := 0, 0
		for c := range command.InFile(u.Main) {
			if all++; claim.WorksOnProject(c) {
				onProject++
			}
		}
		return onProject >= minProjectCommands && 2*onProject > all
	})
}
