package history

import (
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/git"
)

// maxVersions is how many versions of one file are searched for a lost definition.
const maxVersions = 50

// findLostDefinitions finds the step at which each claim about a file's contents broke, and
// returns the new names of the definitions that were only renamed.
func (a *answerer) findLostDefinitions(questions []*Question) map[*Question]string {
	var names []string
	for _, q := range questions {
		names = append(names, q.names...)
	}
	if len(names) == 0 {
		return nil
	}
	versions := a.versions(slices.Compact(slices.Sorted(slices.Values(names))))

	// The working tree's version is the one with no blob.
	parsed := map[git.Entry]map[string]string{}
	definitions := func(q *Question, file git.Entry) map[string]string {
		defined, known := parsed[file]
		if !known {
			text := a.texts[file.Blob]
			if file.Blob == "" {
				text = a.onDisk(file.Path)
			}
			defined = q.claim.Defines(diag.NewSource(text).Text)
			parsed[file] = defined
		}
		return defined
	}
	renamed := map[*Question]string{}
	for _, q := range questions {
		// A file that cannot be read may still have the definition.
		if slices.ContainsFunc(q.names, a.isUnreadable) {
			continue
		}
		for _, name := range q.names {
			i := slices.IndexFunc(versions[name], func(version git.Change) bool {
				if !strings.Contains(a.texts[version.Blob], q.claim.Name) {
					return false
				}
				_, held := definitions(q, version.Entry)[q.claim.Name]
				return held
			})
			if i >= 0 && (!q.found || versions[name][i].Step < q.change.Step) {
				q.change, q.found = versions[name][i], true
			}
		}
		if q.found && q.claim.Defines != nil {
			before, now := definitions(q, q.change.Entry), definitions(q, git.Entry{Path: q.change.Path})
			renamed[q] = newName(q.claim.Name, before, now)
		}
	}
	return renamed
}

// versions reads what files held before each step that changed them, newest first.
func (a *answerer) versions(names []string) map[string][]git.Change {
	changes, err := a.changes(git.EditedOrDeleted, names...)
	a.check(err)
	for _, name := range names {
		if last := a.last[name]; last.Step == workingTree {
			changes = slices.Insert(changes, 0, last)
		}
	}
	var w wanted
	versions := map[string][]git.Change{}
	for _, change := range changes {
		if len(versions[change.Path]) < maxVersions {
			versions[change.Path] = append(versions[change.Path], change)
			w.add(change.Step, change.Blob)
		}
	}
	a.read(w)
	return versions
}

// newName returns the one new name whose definition is what the old name's was, or "".
func newName(old string, before, now map[string]string) string {
	found := ""
	for name, definition := range now {
		if _, isOld := before[name]; isOld || definition == "" || definition != before[old] {
			continue
		}
		if found != "" {
			return ""
		}
		found = name
	}
	return found
}
