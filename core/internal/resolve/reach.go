package resolve

import (
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/claim"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// IsReachable reports whether the agent may come to a file: whether the main file names it or a folder
// that holds it, directly or through other files. It is not so for most READMEs and logs.
// It may parse the whole unit, so ask only about a file that has a fault.
func IsReachable(u *unit.Unit, file *unit.File) bool {
	if file == u.Main || isAnnouncedReference(u, file) {
		return true
	}
	type reachKey struct{}
	reached := unit.Memo(u, reachKey{}, func() map[string]bool { return reach(u) })
	for name := file.Path; name != u.Dir && name != "."; name = tree.Parent(name) {
		if reached[name] {
			return true
		}
	}
	return false
}

// isAnnouncedReference reports whether a file is among the references, and the main file has any word of
// that folder or of the file. The agent knows the convention, so it needs no exact path.
func isAnnouncedReference(u *unit.Unit, file *unit.File) bool {
	top, _, _ := strings.Cut(file.Name, "/")
	if top != "references" && top != "reference" {
		return false
	}
	source, stem := u.Main.Text(), strings.TrimSuffix(path.Base(file.Path), path.Ext(file.Path))
	return source == nil || slices.ContainsFunc([]string{top + "/", "/" + top, "`" + top + "`", stem},
		func(word string) bool { return strings.Contains(source.Text, word) })
}

// reach returns the FS paths that the main file leads to. A file that is named stands for the
// folder that it is in, as a page about "rules/a.md" sends the agent to the other rules.
func reach(u *unit.Unit) map[string]bool {
	reached := map[string]bool{u.Main.Path: true}
	for queue := []*unit.File{u.Main}; len(queue) > 0; queue = queue[1:] {
		u.With(queue[0], func() {
			for _, m := range claim.In(u, queue[0]) {
				name := m.Target.Path
				if !m.Exists() || !tree.Within(u.Dir, name) || m.IsInPassing() {
					continue
				}
				if m.Target.Kind == tree.File && !reached[name] {
					queue, reached[tree.Parent(name)] = append(queue, u.File(name)), true
				}
				reached[name] = true
			}
		})
	}
	return reached
}
