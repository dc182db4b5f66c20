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

// places returns the problems of each way in which a host can reach a skill. One that stands in
// none of the host's folders is judged as if it were installed as it is.
func (p *Profile) places(s *unit.Unit) (ways [][]Problem) {
	roots := slices.Concat(p.Own, p.Shared)
	linkedFile := func(shown string) Problem {
		return Problem{Fault: LinkedFile, Claim: unit.SkillFile, Message: shown + " is a symlink"}
	}
	r := read(s)
	var asItIs, misnamed []Problem
	// A checkout's folder is named by whoever cloned it.
	if _, isCheckout := s.Tree.Lookup(s.Dir, ".git"); !isCheckout {
		misnamed = r.mismatch(s.Folder())
	}
	if s.Main.IsLink && s.Main.Target.Exists() {
		asItIs = []Problem{linkedFile(s.MainName)}
	}
	if root := rootOf(s.Dir, roots); root != "" {
		ways = append(ways, slices.Concat(asItIs, below(s, root, s.Dir), misnamed))
	}
	for _, alias := range s.Aliases {
		if root := rootOf(alias.Dir, roots); root != "" {
			links := append(slices.Clone(asItIs), Problem{
				Fault: LinkedFolder, Message: s.Tree.Show(alias.Dir) + " is a symlink",
			})
			if alias.LinkedFile {
				links = []Problem{linkedFile(s.Tree.Show(tree.Join(alias.Dir, unit.SkillFile)))}
			}
			ways = append(ways, slices.Concat(links, below(s, root, alias.Dir), r.mismatch(path.Base(alias.Dir))))
		}
	}
	switch {
	case len(ways) > 0:
		return ways
	case unit.HostFolder(s.Dir) != "":
		// A link there is how the skill was installed for another host.
		return [][]Problem{misnamed}
	}
	return [][]Problem{append(asItIs, misnamed...)}
}

// below returns the problems of a folder's place under a host's skills folder.
func below(s *unit.Unit, root, dir string) (problems []Problem) {
	// A plugin has its own layout, wherever it is put.
	if s.Plugin != "" && s.Plugin != dir && tree.Within(root, s.Plugin) {
		return nil
	}
	relative, shown := tree.Rel(root, dir), path.Join(path.Base(path.Dir(root)), path.Base(root))
	parts := strings.Split(relative, "/")
	var parked Trait
	if i := slices.IndexFunc(parts, func(part string) bool { return part[0] == '.' }); i >= 0 {
		parked = Parked
		problems = append(problems, Problem{
			Fault: HiddenFolder, Traits: parked, Claim: parts[i], Message: "folder " + diag.Quote(parts[i]) + " is hidden",
		})
	}
	for outer := path.Dir(dir); outer != root; outer = path.Dir(outer) {
		if _, found := s.Tree.Lookup(outer, unit.SkillFile); found {
			parked = Parked
			problems = append(problems, Problem{
				Fault: InsideSkill, Traits: parked, Claim: relative, Message: "the skill is inside another, " + s.Tree.Show(outer),
			})
			break
		}
	}
	if relative == "synced" {
		problems = append(problems, Problem{
			Fault: SyncedFolder, Claim: relative, Message: `the folder name "synced" is reserved`,
		})
	}
	return append(problems, Problem{
		Fault: Depth, Traits: parked, Amount: len(parts), Claim: relative,
		Message: fmt.Sprintf("the skill is %d levels below %s", len(parts), shown),
	})
}

// contents measures what an upload of the skill would hold.
func contents(s *unit.Unit) []Problem {
	var files, skillFiles, bytes int
	for pending := []string{s.Dir}; len(pending) > 0; pending = pending[1:] {
		entries, _ := s.Tree.List(pending[0])
		for _, entry := range entries {
			switch name := tree.Join(pending[0], entry.Name); {
			case unit.PassedOver(entry.Name) && entry.Name != "dist":
			case entry.Type.IsDir():
				pending = append(pending, name)
			default:
				if files++; entry.Name == unit.SkillFile {
					skillFiles++
				}
				if info, err := s.Tree.Lstat(name); err == nil {
					bytes += int(info.Size())
				}
			}
		}
	}
	var sizes reading
	sizes.measure(FileCount, diag.Span{}, "the skill has %d files", files)
	sizes.measure(SkillFileCount, diag.Span{}, "the skill has %d SKILL.md files", skillFiles)
	sizes.measure(TotalSize, diag.Span{}, "the skill has %d bytes", bytes)
	return sizes.problems
}
