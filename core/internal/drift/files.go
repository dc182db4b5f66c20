package drift

import (
	"path"
	"slices"

	"github.com/skillvet/skillvet/core/internal/drift/profile"
)

// fileChange is what became of one file. Its paths start at the skill's folder; one of them may be empty.
type fileChange struct {
	from, to string
	status   string
	class    Class
	// hasEvidence tells that a reason points into the file.
	hasEvidence bool
}

type fileChanges struct {
	list   []*fileChange
	byPath map[string]*fileChange
	// same holds the paths of identical files, and kept also the old and new paths of those that changed
	// only cosmetically.
	same, kept map[string]bool
	// hasNewLogic tells that a file other than Markdown was added or changed.
	hasNewLogic bool
}

func matchFiles(before, after []profile.File) *fileChanges {
	f := &fileChanges{byPath: map[string]*fileChange{}, same: map[string]bool{}, kept: map[string]bool{}}
	old, present := map[string]profile.File{}, map[string]bool{}
	for _, file := range after {
		present[file.Path] = true
	}
	// The same text under another extension may be another program, so that is no move.
	identity := func(file profile.File) string { return file.NormalHash + path.Ext(file.Path) }
	vacated := map[string][]string{}
	for _, file := range before {
		if old[file.Path] = file; !present[file.Path] {
			vacated[identity(file)] = append(vacated[identity(file)], file.Path)
		}
	}
	for _, file := range after {
		was, existed := old[file.Path]
		switch origins := vacated[identity(file)]; {
		case existed && was.Hash == file.Hash:
			f.same[file.Path], f.kept[file.Path] = true, true
		case existed && was.NormalHash == file.NormalHash:
			f.add(file.Path, file.Path, Changed, Cosmetic)
		case existed:
			f.add(file.Path, file.Path, Changed, Functional)
		case len(origins) > 0:
			f.add(origins[0], file.Path, Moved, Cosmetic)
			vacated[identity(file)] = origins[1:]
		default:
			f.add("", file.Path, Added, Functional)
		}
	}
	for _, file := range before {
		if !present[file.Path] && f.byPath[file.Path] == nil {
			f.add(file.Path, "", Removed, Functional)
		}
	}
	return f
}

func (f *fileChanges) add(from, to, status string, class Class) {
	change := &fileChange{from: from, to: to, status: status, class: class}
	f.list, f.byPath[from], f.byPath[to] = append(f.list, change), change, change
	if class == Cosmetic {
		f.kept[from], f.kept[to] = true, true
	} else if to != "" && path.Ext(to) != ".md" {
		f.hasNewLogic = true
	}
}

// raise makes the class of a file's change at least as severe as another.
func (f *fileChanges) raise(name string, class Class) {
	if change := f.byPath[name]; change != nil {
		change.class, change.hasEvidence = max(change.class, class), true
	}
}

func (f *fileChanges) hasLogic() bool {
	return slices.ContainsFunc(f.list, func(change *fileChange) bool { return change.class > Cosmetic })
}

// IsKept reports a file that is the same, or changed only cosmetically.
func (f *fileChanges) IsKept(name string) bool { return f.kept[name] }

// IsRemoved reports a file that only the old version has.
func (f *fileChanges) IsRemoved(name string) bool {
	return f.byPath[name] != nil && f.byPath[name].status == Removed
}

// IsDropped reports a script that was removed with nothing in its place, so that its checks have nothing left to guard.
func (f *fileChanges) IsDropped(name string) bool {
	return f.IsRemoved(name) && !f.hasNewLogic
}
