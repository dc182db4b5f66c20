package plugin

import (
	"path"

	"github.com/skillvet/skillvet/core/internal/tree"
)

// maxSkillDepth bounds the search of the loaders that look into subfolders.
const maxSkillDepth = 6

func (l *loader) readSkills(dir string, depth int) {
	if l.isSkill(dir) {
		l.Skills = append(l.Skills, dir)
	} else if depth == 0 || !l.Format.isShallow && depth < maxSkillDepth {
		for _, below := range l.folders(dir) {
			if key := (visit{skills, below}); !l.seen[key] {
				l.seen[key] = !l.Format.isShallow
				l.readSkills(below, depth+1)
			}
		}
	}
}

func (l *loader) isSkill(dir string) bool {
	entry, ok := l.plugin.Tree.Lookup(dir, "SKILL.md")
	return ok && !entry.Type.IsDir()
}

// folders returns the real paths of the folders in dir and of those that its symlinks lead to.
func (l *loader) folders(dir string) (found []string) {
	t := l.plugin.Tree
	entries, _ := t.List(dir)
	for _, entry := range entries {
		if entry.Type.IsRegular() || isToolOutput(entry.Name) {
			continue
		}
		if target := t.Resolve(l.plugin.Repo, dir, entry.Name); target.Kind == tree.Dir {
			found = append(found, target.Path)
		}
	}
	return found
}

func isToolOutput(name string) bool { return name == ".git" || name == "node_modules" }

// markdownFiles returns the real paths of the .md files at or below a target. It follows symlinks
// to files but not to folders, which could form a loop.
func markdownFiles(t *tree.Tree, repo string, target tree.Target) (files []string) {
	if target.Kind == tree.File && path.Ext(target.Path) == ".md" {
		return []string{target.Path}
	}
	if target.Kind != tree.Dir {
		return nil
	}
	if _, isSkill := t.Lookup(target.Path, "SKILL.md"); isSkill {
		return nil
	}
	entries, _ := t.List(target.Path)
	for _, entry := range entries {
		below := t.Resolve(repo, target.Path, entry.Name)
		if !isToolOutput(entry.Name) && (!entry.IsLink() || below.Kind == tree.File) {
			files = append(files, markdownFiles(t, repo, below)...)
		}
	}
	return files
}
