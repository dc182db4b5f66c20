package lint

import (
	"errors"
	"fmt"
	"sync"

	"github.com/skillvet/skillvet/core/internal/git"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// Base is the skills' SKILL.md files as they were at a git ref. Each repository is read once, on
// first use. It is safe for concurrent use, and a nil one has no history.
type Base struct {
	Ref string

	// repositories holds, for a repository's FS path, its old files by theirs.
	repositories map[string]func() (map[string]string, error)
}

var errNoGit = errors.New("git is not available here")

// NewBase starts nothing yet. It returns nil where git cannot start.
func NewBase(runner git.Runner, ref string, skills []*unit.Location) *Base {
	if runner == nil {
		return nil
	}
	b := &Base{Ref: ref, repositories: map[string]func() (map[string]string, error){}}
	for _, first := range skills {
		if b.repositories[first.Repo] != nil || first.Tree.Archive != "" {
			continue
		}
		b.repositories[first.Repo] = sync.OnceValues(func() (map[string]string, error) {
			var mains []string
			for _, location := range skills {
				if location.Repo == first.Repo {
					mains = append(mains, unit.Open(location).Main.Target.Path)
				}
			}
			return readAt(runner, first.Repo, ref, mains)
		})
	}
	return b
}

// readAt returns the old contents of files by their FS paths.
func readAt(runner git.Runner, dir, ref string, files []string) (map[string]string, error) {
	repo, err := git.Open(runner, dir)
	if err != nil {
		return nil, err
	}
	commit, err := repo.Resolve(ref)
	if err != nil {
		return nil, err
	}
	var names []string
	for _, file := range files {
		if file != "" && tree.Within(repo.Dir, file) {
			names = append(names, tree.Rel(repo.Dir, file))
		}
	}
	byName, err := repo.ReadFiles(commit, names...)
	byPath := make(map[string]string, len(byName))
	for name, text := range byName {
		byPath[tree.Join(repo.Dir, name)] = text
	}
	return byPath, err
}

// Main returns a skill's old SKILL.md, which is empty for a new skill.
func (b *Base) Main(s *unit.Unit) (string, error) {
	switch {
	case b == nil:
		return "", errNoGit
	case s.Tree.Archive != "":
		return "", errors.New("an archive has no git history")
	}
	files, err := b.repositories[s.Repo]()
	if err != nil {
		return "", fmt.Errorf("no base to compare with: %w", err)
	}
	return files[s.Main.Target.Path], nil
}

// Verify returns an error when the ref can be read for none of the skills. One that is linked in
// from another repository is no reason to refuse the rest.
func (b *Base) Verify(skills []*unit.Location) error {
	var first error
	for _, location := range skills {
		if b == nil || location.Tree.Archive != "" {
			continue
		}
		_, err := b.repositories[location.Repo]()
		if err == nil {
			return nil
		}
		if first == nil {
			first = err
		}
	}
	return first
}
