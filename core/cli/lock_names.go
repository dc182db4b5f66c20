package cli

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/drift"
	"github.com/skillvet/skillvet/core/internal/drift/version"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// locateForReview is [app.locate] for approve, verify and diff. They look first for a skill or plugin of
// that name below the working directory, and then among the approved ones, which may be gone. With the
// error for a name that is unknown, it still returns the arguments, that one as it was typed.
func (a *app) locateForReview(t *tree.Tree, args []string, approved []*version.Version) ([]string, error) {
	var unknown error
	located, approvedFolders := slices.Clone(args), version.Folders(approved)
	index := sync.OnceValue(func() []nameIndex { return indexNames(t, approved) })
	for i, name := range args {
		if _, err := t.Lstat(a.path(name)); err == nil || approvedFolders[a.path(name)] || strings.ContainsAny(name, `/\:`) {
			continue
		}
		switch matches := pathsNamed(index(), name); len(matches) {
		case 0:
			if elsewhere, err := a.locate([]string{name}); err == nil {
				located[i] = elsewhere[0]
			} else if unknown == nil {
				unknown = err
			}
		case 1:
			located[i] = matches[0]
			fmt.Fprintln(a.Stderr, diag.Safe("skillvet: "+diag.Quote(name)+" is at "+matches[0]))
		default:
			return nil, ambiguousSkillError(name, matches)
		}
	}
	return located, unknown
}

func ambiguousSkillError(typed string, paths []string) error {
	return fmt.Errorf("%s could be %d skills; give the path of one: %s", diag.Quote(typed), len(paths),
		drift.Listed(paths))
}

// nameIndex holds the paths of units by their own names and those of their folders, in NFC.
type nameIndex map[string][]string

func (x nameIndex) add(shown string, names ...string) {
	for _, name := range names {
		name = norm.NFC.String(name)
		if paths := x[name]; len(paths) == 0 || paths[len(paths)-1] != shown {
			x[name] = append(paths, shown)
		}
	}
}

// indexNames returns indexes in the order in which they are searched. A skill wins over a plugin of
// the same name, whose approval would cover much more.
func indexNames(t *tree.Tree, approved []*version.Version) []nameIndex {
	skills, plugins, locked := nameIndex{}, nameIndex{}, nameIndex{}
	if found, err := unit.Discover(t, []string{t.WorkDir}, nil); err == nil {
		for _, location := range found.Skills {
			skills.add(location.Path(), location.Folder(), unit.Open(location).Name())
		}
		for _, location := range found.OfKind(unit.Plugin) {
			plugins.add(location.Path(), location.Folder(), unit.Open(location).Name())
		}
	}
	for _, v := range approved {
		locked.add(v.Path, v.Name, path.Base(v.Dir))
	}
	return []nameIndex{skills, plugins, locked}
}

func pathsNamed(indexes []nameIndex, name string) []string {
	for _, index := range indexes {
		if paths := index[norm.NFC.String(name)]; paths != nil {
			return paths
		}
	}
	return nil
}
