package hosts

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// For returns the hosts that a skill is checked for: those named, and those in whose own folder it
// stands or is linked.
func For(location *unit.Location, named []string) (targets []*Profile) {
	inHostFolder := unit.HostFolder(location.Dir) != "" || len(location.Aliases) > 0
	if len(named) == 0 && !inHostFolder {
		return nil
	}
	for _, host := range All() {
		if slices.Contains(named, host.Name) || rootOf(location.Dir, host.Own) != "" ||
			slices.ContainsFunc(location.Aliases, func(alias unit.Alias) bool { return rootOf(alias.Dir, host.Own) != "" }) {
			targets = append(targets, host)
		}
	}
	return targets
}

// rootOf returns the nearest folder above dir whose path ends in one of roots, or "".
func rootOf(dir string, roots []string) string {
	for dir != "." {
		dir = tree.Parent(dir)
		for _, root := range roots {
			if above, found := strings.CutSuffix(dir, root); found && (above == "" || strings.HasSuffix(above, "/")) {
				return dir
			}
		}
	}
	return ""
}

// Place is one way in which a host reaches a skill. Its paths are FS paths, spelt as the host sees them.
type Place struct {
	// Root is the skills folder. When it is empty, the skill is judged as if it were installed.
	Root string
	// Dir is the skill's folder, at or below Root.
	Dir string
	// Outer is the nearest folder between the two that holds a skill, or empty.
	Outer string
	// LinkedFolder and LinkedFile say that Dir, or its SKILL.md, is a symlink.
	LinkedFolder, LinkedFile bool
}

// places returns each way in which a host can reach a skill, or else one without a root.
func (p *Profile) places(s *unit.Unit) (places []Place) {
	roots := slices.Concat(p.Own, p.Shared)
	linkedFile := s.Main.IsLink && s.Main.Target.Exists()
	add := func(place Place) {
		if place.Root = rootOf(place.Dir, roots); place.Root == "" {
			return
		}
		for dir := tree.Parent(place.Dir); dir != place.Root && place.Outer == ""; dir = tree.Parent(dir) {
			if _, found := s.Tree.Lookup(dir, unit.SkillFile); found {
				place.Outer = dir
			}
		}
		places = append(places, place)
	}
	add(Place{Dir: s.Dir, LinkedFile: linkedFile})
	for _, alias := range s.Aliases {
		add(Place{Dir: alias.Dir, LinkedFolder: !alias.LinkedFile, LinkedFile: linkedFile || alias.LinkedFile})
	}
	if len(places) == 0 {
		// In another host's folder, a link is how the skill was installed for that host.
		return []Place{{Dir: s.Dir, LinkedFile: linkedFile && unit.HostFolder(s.Dir) == ""}}
	}
	return places
}

// isOutsideItsFolders reports whether a skill is in none of the folders that the host reads.
func (p *Profile) isOutsideItsFolders(s *unit.Unit) bool {
	return len(p.Own) > 0 && p.places(s)[0].Root == ""
}

func (place Place) problems(s *unit.Unit) (problems []Problem) {
	if place.LinkedFile {
		shown := s.MainName
		if place.Dir != s.Dir {
			shown = s.Tree.Show(tree.Join(place.Dir, unit.SkillFile))
		}
		problems = append(problems, Problem{Fault: LinkedFile, Claim: unit.SkillFile, Message: shown + " is a symlink"})
	}
	if place.LinkedFolder {
		problems = append(problems, Problem{Fault: LinkedFolder, Message: s.Tree.Show(place.Dir) + " is a symlink"})
	}
	// A plugin has its own layout, wherever it is put.
	if place.Root != "" && (s.Plugin == "" || s.Plugin == place.Dir || !tree.Within(place.Root, s.Plugin)) {
		problems = append(problems, place.belowRoot(s.Tree)...)
	}
	if place.Dir != s.Dir {
		return append(problems, read(s).mismatch(path.Base(place.Dir))...)
	}
	// A checkout's folder is named by whoever cloned it.
	if _, isCheckout := s.Tree.Lookup(s.Dir, ".git"); isCheckout {
		return problems
	}
	return append(problems, read(s).mismatch(s.Folder())...)
}

// belowRoot returns the problems of the path from the skills folder down.
func (place Place) belowRoot(t *tree.Tree) (problems []Problem) {
	relative := tree.Rel(place.Root, place.Dir)
	shown := path.Join(path.Base(path.Dir(place.Root)), path.Base(place.Root))
	if relative == "." {
		return []Problem{{Fault: NoOwnFolder, Message: "SKILL.md stands directly in " + shown}}
	}
	parts := strings.Split(relative, "/")
	var parked Trait
	if i := slices.IndexFunc(parts, func(part string) bool { return part[0] == '.' }); i >= 0 {
		parked = Parked
		problems = append(problems, Problem{
			Fault: HiddenFolder, Traits: parked, Claim: parts[i], Message: "folder " + diag.Quote(parts[i]) + " is hidden",
		})
	}
	if place.Outer != "" {
		parked = Parked
		problems = append(problems, Problem{
			Fault: InsideSkill, Traits: parked, Claim: relative,
			Message: "the skill is inside another, " + t.Show(place.Outer),
		})
	}
	if strings.EqualFold(relative, "synced") {
		problems = append(problems, Problem{
			Fault: SyncedFolder, Claim: relative, Message: `the folder name "synced" is reserved`,
		})
	}
	return append(problems, Problem{
		Fault: Depth, Traits: parked, Amount: len(parts), Claim: relative,
		Message: fmt.Sprintf("the skill is %d levels below %s", len(parts), shown),
	})
}

// belowRootSkill finds a skill at the root of the repository, where an installer's search would end.
func belowRootSkill(s *unit.Unit) []Problem {
	type key string
	rootIsSkill := s.Dir != s.Repo && tree.Cached(s.Tree, key(s.Repo), func() bool {
		front := unit.Open(&unit.Location{Tree: s.Tree, Dir: s.Repo, MainName: unit.SkillFile, Repo: s.Repo}).Fields()
		return front != nil && front.Text("name") != "" && front.Text("description") != ""
	})
	if !rootIsSkill {
		return nil
	}
	return []Problem{{
		Fault: BelowRootSkill, Claim: BelowRootSkill.Name, Message: "the root of the repository has a SKILL.md too",
	}}
}
