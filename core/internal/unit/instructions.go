package unit

import (
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/tree"
)

// instructionNames are the files that hosts read from any folder of a project.
var instructionNames = []string{"AGENTS.md", "AGENTS.override.md", "CLAUDE.md", "CLAUDE.local.md", "GEMINI.md"}

// IsInstructions reports whether a file is one that a host reads in every conversation. One in a
// folder of templates or examples is meant for another project.
func IsInstructions(file Spot) bool {
	if !slices.Contains(instructionNames, path.Base(file.Path)) &&
		!strings.HasSuffix("/"+file.Path, "/.github/copilot-instructions.md") {
		return false
	}
	for folder := range strings.SplitSeq(tree.Rel(file.Repo, tree.Parent(file.Path)), "/") {
		if slices.Contains([]string{"template", "templates", "example", "examples"}, strings.ToLower(folder)) {
			return false
		}
	}
	return true
}

// addInstructions records a file if it is an instruction file. Several names often lead to one
// file, so a symlink counts only when its target has no such name of its own.
func (d *discovery) addInstructions(file Spot) {
	if !IsInstructions(file) {
		return
	}
	dir, name := tree.Parent(file.Path), path.Base(file.Path)
	target := file.Tree.Resolve(file.Repo, dir, name)
	if target.Kind != tree.File {
		return
	}
	if real := (Spot{file.Tree, target.Path, file.Repo}); IsInstructions(real) && !d.excluded(real.Path) {
		dir, name = tree.Parent(real.Path), path.Base(real.Path)
	}
	d.addUnit(&Location{Kind: Instructions, Tree: file.Tree, Dir: dir, MainName: name, Repo: file.Repo})
}
