// Package doctor finds the skills that are installed on a machine, and says which hosts offer each one
// and why the others do not.
package doctor

import (
	"cmp"
	"maps"
	"slices"

	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// Machine is what the hosts see when they are started in the tree's working directory.
type Machine struct {
	Tree *tree.Tree
	// Home is the user's home folder, or empty.
	Home   string
	Getenv func(name string) string
	// Path turns a path as the operating system writes it into an FS path.
	Path func(written string) string
}

// Options narrows an examination.
type Options struct {
	// Name asks about the skills with one name, or the one at a path.
	Name string
	// Hosts are examined whether or not they are present. None means those that are.
	Hosts []string
	// ContextTokens is the size of the context that listing budgets assume.
	ContextTokens int
}

// exam is one run.
type exam struct {
	Machine
	Options
	// repo is the root of the project, and projectDirs run from the working directory up to it.
	repo        string
	projectDirs []string

	// skills are keyed by their real path.
	skills map[string]*skill
	scans  map[scanKey][]sighting
	// searched are the skills folders that exist.
	searched []string
	unread   []Unread
	// settingsFiles are those that were opened.
	settingsFiles []string
}

// Examine looks through the folders and settings of the hosts. It fails only on a name in
// Options.Hosts that is no host with folders.
func Examine(machine Machine, options Options) (*Report, error) {
	e := newExam(machine, options)
	setups := e.setups()
	for _, host := range setups {
		host.search()
	}
	e.assumeCodex(setups)
	examined, err := choose(setups, options.Hosts)
	if err != nil {
		return nil, err
	}
	for _, host := range examined {
		host.configure()
		host.search()
	}
	e.findMisplaced()
	asked := e.asked()
	for _, host := range examined {
		host.judge()
	}
	return e.report(examined, asked), nil
}

func newExam(machine Machine, options Options) *exam {
	e := &exam{Machine: machine, Options: options, skills: map[string]*skill{}, scans: map[scanKey][]sighting{}}
	if home, err := e.Tree.Real(e.Home); e.Home != "" && err == nil {
		e.Home = home.Path
	}
	e.repo = unit.RepositoryOf(e.Tree, e.Tree.WorkDir)
	for dir := e.Tree.WorkDir; ; dir = tree.Parent(dir) {
		// The folders in the home folder are the user's, even where it is a repository.
		if dir != e.Home {
			e.projectDirs = append(e.projectDirs, dir)
		}
		if dir == e.repo {
			return e
		}
	}
}

// sortedSkills returns all that was found, the project's first.
func (e *exam) sortedSkills() []*skill {
	rank := func(s *skill) int {
		switch {
		case s.owner != nil:
			return 2
		case e.inProject(s.path):
			return 0
		}
		return 1
	}
	return slices.SortedFunc(maps.Values(e.skills), func(a, b *skill) int {
		return cmp.Or(rank(a)-rank(b), cmp.Compare(a.path, b.path))
	})
}
