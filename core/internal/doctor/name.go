package doctor

import (
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/skillvet/skillvet/core/internal/near"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// asked returns the skills to report on.
func (e *exam) asked() []*skill {
	if e.Name == "" {
		return slices.DeleteFunc(e.sortedSkills(), func(s *skill) bool { return s.quiet })
	}
	if s := e.atPath(); s != nil && strings.ContainsAny(e.Name, `./\`) {
		return []*skill{s}
	}
	if named := e.named(); len(named) > 0 {
		return named
	}
	e.searchProject()
	e.searchAbove()
	return e.named()
}

// isPathAsked reports whether the name can only be a path. In "/deploy" the slash calls a skill.
func (e *exam) isPathAsked() bool {
	return strings.ContainsAny(e.wanted(), `/\`) || e.Name == "." || e.Name == ".."
}

// atPath returns the skill whose folder or SKILL.md the user gave as the name, or nil.
func (e *exam) atPath() *skill {
	given := e.Path(e.Name)
	if strings.EqualFold(path.Base(given), unit.SkillFile) {
		given = path.Dir(given)
	}
	for _, s := range e.skills {
		if s.path == given {
			return s
		}
	}
	target, err := e.Tree.Real(given)
	if err != nil {
		return nil
	}
	if e.skills[target.Path] == nil && target.Kind == tree.Dir {
		e.addElsewhere(target.Path)
	}
	return e.skills[target.Path]
}

// addElsewhere adds a skill that is in none of the folders that hosts read from the working directory.
func (e *exam) addElsewhere(dir string) {
	e.searchMisplaced(folder{path: dir, isSkill: true}, "")
}

// searchProject adds the project's other skills. Outside a repository it looks only at the working
// directory itself and in ./skills, since the other folders could hold anything.
func (e *exam) searchProject() {
	if e.skills[e.Tree.WorkDir] == nil {
		e.addElsewhere(e.Tree.WorkDir)
	}
	dir := tree.Join(e.Tree.WorkDir, "skills")
	if e.inProject(e.repo) && e.isRepository() {
		dir = e.repo
	}
	found, err := unit.Discover(e.Tree, []string{dir}, nil)
	if err != nil {
		return
	}
	for _, location := range found.Skills {
		if e.skills[location.Dir] == nil && location.Tree == e.Tree {
			e.addElsewhere(location.Dir)
		}
	}
	e.searched = append(e.searched, dir)
}

// searchAbove adds the skills in the hosts' folders above the project.
func (e *exam) searchAbove() {
	for dir := e.repo; dir != "." && dir != e.Home; {
		dir = tree.Parent(dir)
		for _, name := range hostHomes() {
			e.searchMisplaced(folder{path: path.Join(dir, name, "skills")}, "")
		}
	}
}

// names returns all that a user might call a skill.
func (s *skill) names() []string {
	names := append([]string{s.name()}, s.aliases...)
	if plugin := s.pluginName(); plugin != "" {
		names = append(names, plugin+":"+s.name(), s.pluginKey())
	}
	return names
}

// wanted is the name without the sign that calls a skill in a host.
func (e *exam) wanted() string { return norm.NFC.String(strings.TrimLeft(e.Name, "/$")) }

func (e *exam) named() []*skill {
	return slices.DeleteFunc(e.sortedSkills(), func(s *skill) bool {
		return !slices.ContainsFunc(s.names(), func(name string) bool {
			return strings.EqualFold(norm.NFC.String(name), e.wanted())
		})
	})
}

func (e *exam) nearest() string {
	var names []string
	for _, s := range e.sortedSkills() {
		names = append(names, s.names()...)
	}
	return near.Name(e.wanted(), names)
}
