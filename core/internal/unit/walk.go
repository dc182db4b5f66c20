package unit

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/frontmatter"
	"github.com/skillvet/skillvet/core/internal/plugin"
	"github.com/skillvet/skillvet/core/internal/tree"
)

type walkState struct{ isRoot, inSkill bool }

// listAhead fills the tree's cache on every core, so that the walk itself can be in order.
func (d *discovery) listAhead(root Spot) {
	if _, seen := d.walked[place{root.Tree, root.Path}]; seen {
		return
	}
	for level := []Spot{root}; len(level) > 0; {
		level = slices.Concat(Parallel(level, func(folder Spot) (below []Spot) {
			entries, _ := folder.Tree.List(folder.Path)
			if _, isRepo := folder.Tree.Lookup(folder.Path, ".git"); isRepo {
				folder.Repo = folder.Path
			}
			plugin.ReadAhead(folder.Tree, folder.Repo, folder.Path)
			for _, entry := range entries {
				if entry.Type.IsDir() && !PassedOver(entry.Name) && !d.excluded(entry.PathIn(folder.Path)) {
					below = append(below, Spot{folder.Tree, entry.PathIn(folder.Path), folder.Repo})
				}
			}
			return below
		})...)
	}
}

// walk adds what lies at and below a real folder, and reports whether that includes a skill.
func (d *discovery) walk(folder Spot, state walkState) bool {
	t := folder.Tree
	if found, seen := d.walked[place{t, folder.Path}]; seen {
		return found
	}
	entries, err := t.List(folder.Path)
	if err != nil {
		d.Strays = append(d.Strays, Stray{
			Spot: folder, Kind: Unreadable, Err: fmt.Errorf("folder cannot be read: %s", diag.Cause(err)),
		})
		d.walked[place{t, folder.Path}] = true
		return true
	}
	if _, isRepo := t.Lookup(folder.Path, ".git"); isRepo {
		folder.Repo = folder.Path
	}
	main := mainName(folder, state)
	found, inSkill := main != "", state.inSkill || main != ""
	if found && !d.excluded(tree.Join(folder.Path, main)) {
		d.addSkill(folder, main)
	}
	d.addPackages(folder, state)
	for _, entry := range entries {
		if inSkill && !entry.Type.IsDir() || PassedOver(entry.Name) {
			continue
		}
		child := Spot{t, entry.PathIn(folder.Path), folder.Repo}
		switch {
		case d.excluded(child.Path):
			found = found || entry.Type.IsDir()
		case entry.IsLink():
			d.addInstructions(child)
			found = d.followLink(child) || found
		case entry.Type.IsRegular() && tree.IsArchive(entry.Name):
			d.Packed = append(d.Packed, child)
		case entry.Type.IsRegular():
			d.addLoose(child)
		case !entry.Type.IsDir():
		case d.walk(child, walkState{inSkill: inSkill}):
			found = true
		case inSkill || entry.Name[0] == '.':
		case IsHostFolder(folder.Path):
			d.Strays = append(d.Strays, Stray{Spot: child, Kind: EmptyFolder})
		case state.isRoot:
			d.Strays = append(d.Strays, Stray{Spot: child, Kind: NonSkillFolder})
		}
	}
	d.walked[place{t, folder.Path}] = found
	return found
}

// mainName returns how a folder spells its SKILL.md, or "" when it is no skill. A "skill.md" may
// well be a page about skills, so it counts only with a second sign.
func mainName(folder Spot, state walkState) string {
	if entry, ok := folder.Tree.Lookup(folder.Path, SkillFile); ok && !entry.Type.IsDir() {
		return SkillFile
	}
	if state.inSkill {
		return ""
	}
	entry, ok := folder.Tree.LookupFolded(folder.Path, SkillFile)
	if !ok || !entry.Type.IsRegular() {
		return ""
	}
	if path.Base(path.Dir(folder.Path)) == "skills" {
		return entry.Name
	}
	if name := declaredName(folder.Tree, tree.Join(folder.Path, entry.Name)); name != "" &&
		(state.isRoot || name == path.Base(folder.Path)) {
		return entry.Name
	}
	return ""
}

// declaredName returns the name in a file that has a skill's frontmatter, or "".
func declaredName(t *tree.Tree, file string) string {
	text, err := t.Read(file, maxMarkdownBytes)
	if err != nil {
		return ""
	}
	front := frontmatter.Parse(diag.NewSource(text).Text)
	if front.Text("description") == "" {
		return ""
	}
	return front.Text("name")
}

func (d *discovery) addLoose(file Spot) {
	if !isMarkdown(file.Path) {
		return
	}
	d.addProjectPrompt(file)
	d.addInstructions(file)
	d.addUnit(&Location{
		Kind: Document, Tree: file.Tree, Dir: tree.Parent(file.Path), MainName: path.Base(file.Path), Repo: file.Repo,
	})
	if _, seen := d.walked[place{file.Tree, file.Path}]; !seen && IsHostFolder(path.Dir(file.Path)) &&
		declaredName(file.Tree, file.Path) != "" {
		d.walked[place{file.Tree, file.Path}] = false
		d.Strays = append(d.Strays, Stray{Spot: file, Kind: LooseSkill})
	}
}

// addSkill records a skill under its real path, and returns its one Location.
func (d *discovery) addSkill(folder Spot, main string) *Location {
	t := folder.Tree
	if main == "" {
		return nil
	}
	if entries, _ := t.List(folder.Path); len(entries) == 1 && entries[0].IsLink() {
		target := t.Resolve(folder.Repo, folder.Path, main)
		if target.Kind == tree.File && path.Base(target.Path) == SkillFile {
			location := d.addSkill(Spot{t, path.Dir(target.Path), folder.Repo}, SkillFile)
			location.Aliases = append(location.Aliases, Alias{Dir: folder.Path, LinkedFile: true})
			return location
		}
	}
	location := d.skills[place{t, folder.Path}]
	if location == nil {
		location = &Location{
			Tree: t, Dir: folder.Path, MainName: main, Repo: folder.Repo, Plugin: pluginOf(t, folder.Repo, folder.Path),
		}
		d.skills[place{t, folder.Path}] = location
	}
	return location
}

// followLink checks a symlink that stands directly in a skills folder, which is how installers
// add a skill, and reports whether it stands for one. Only from a host's own folder may it lead
// out of the repository, and then only to a skill, which becomes its own boundary.
func (d *discovery) followLink(link Spot) bool {
	t, dir, name := link.Tree, path.Dir(link.Path), path.Base(link.Path)
	if path.Base(dir) != "skills" && !IsHostFolder(dir) {
		return false
	}
	target, repo := t.Resolve(link.Repo, dir, name), link.Repo
	if target.Kind == tree.Outside && IsHostFolder(dir) && t.Archive == "" {
		target, _ = t.Real(link.Path)
		repo = target.Path
	}
	switch {
	case target.Kind == tree.Dir && d.excluded(target.Path):
		return true
	case target.Kind == tree.Dir:
		if entry, ok := t.Lookup(target.Path, SkillFile); !ok || entry.Type.IsDir() {
			return false
		}
		location := d.addSkill(Spot{t, target.Path, repo}, SkillFile)
		location.Aliases = append(location.Aliases, Alias{Dir: link.Path})
		return true
	case target.Exists() || strings.Contains(name, "."):
		return false
	}
	if _, seen := d.walked[place{t, link.Path}]; !seen {
		d.walked[place{t, link.Path}] = true
		d.Strays = append(d.Strays, Stray{
			Spot: link, Kind: Unreadable, Err: fmt.Errorf("%s %w", diag.Quote(name), linkError(t, link.Path, target.Kind)),
		})
	}
	return true
}

// linkError says, as the end of a sentence about a symlink, why it leads to nothing readable.
func linkError(t *tree.Tree, link string, kind tree.Kind) error {
	written, _ := t.ReadLink(link)
	fate := "which does not exist"
	switch kind {
	case tree.Outside:
		fate = "which is outside the repository and was not read"
	case tree.Loop:
		fate = "which leads back to it"
	case tree.Unlisted:
		fate = "which cannot be read"
	default:
	}
	return fmt.Errorf("is a symlink to %s, %s", diag.Quote(written), fate)
}
