package loading

import (
	"path"
	"strings"

	"github.com/skillvet/skillvet/core/internal/claim"
	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/lint"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// unreadableStray words a folder, archive or symlink that cannot be read.
func unreadableStray(stray unit.Stray) lint.Issue {
	issue := lint.Issue{Claim: path.Base(stray.Path), Message: stray.Err.Error()}
	t, dir := stray.Tree, tree.Parent(stray.Path)
	written, err := t.ReadLink(stray.Path)
	if err != nil {
		return issue
	}
	issue.Suggestion = "point the link at the skill's folder, or delete it"
	switch target := path.Join(dir, written); {
	case path.IsAbs(written):
		issue.Suggestion = "make the link relative, since an absolute one works on one machine only"
	case t.Resolve(stray.Repo, dir, issue.Claim).Kind != tree.Missing:
	case tree.Ignored(t, stray.Repo, target+"/"):
		issue.Grade, issue.Reason = diag.Info, "git ignores the target, so it is installed after cloning"
	case isInEmptyFolder(t, stray.Repo, target):
		issue.Grade, issue.Reason = diag.Info, "the target is in an empty folder, such as a submodule not yet fetched"
	}
	return issue
}

// isInEmptyFolder reports whether the nearest folder that exists above a missing path has no entries.
func isInEmptyFolder(t *tree.Tree, repo, name string) bool {
	for dir := tree.Parent(name); dir != repo && tree.Within(repo, dir); dir = tree.Parent(dir) {
		if found := t.Resolve(repo, repo, tree.Rel(repo, dir)); found.Kind == tree.Dir {
			entries, err := t.List(found.Path)
			return err == nil && len(entries) == 0
		}
	}
	return false
}

// supportsSkills reports whether a folder beside skills is there for their use, and is no skill that lacks its file.
func supportsSkills(folder unit.Stray) bool {
	t, dir, name := folder.Tree, tree.Parent(folder.Path), path.Base(folder.Path)
	// Anthropic's skill-creator keeps the results of its trials in NAME-workspace.
	if tried, isWorkspace := strings.CutSuffix(name, "-workspace"); isWorkspace {
		if _, exists := t.Lookup(dir, tried); exists {
			return true
		}
	}
	return strings.HasPrefix(name, "_") || name == "shared" || name == "common" ||
		foldersNamedBySkills(t, folder.Repo, dir)[name]
}

// foldersNamedBySkills returns the entries of a skills folder that its skills give paths into.
func foldersNamedBySkills(t *tree.Tree, repo, dir string) map[string]bool {
	type namedKey string
	return tree.Cached(t, namedKey(dir), func() map[string]bool {
		named := map[string]bool{}
		entries, _ := t.List(dir)
		for _, entry := range entries {
			if !entry.Type.IsDir() {
				continue
			}
			skill := unit.Open(&unit.Location{Tree: t, Dir: tree.Join(dir, entry.Name), MainName: unit.SkillFile, Repo: repo})
			for _, mention := range claim.In(skill, skill.Main) {
				for _, candidate := range mention.Candidates() {
					if first, _, _ := strings.Cut(tree.Rel(dir, candidate), "/"); first != entry.Name && mention.Exists() {
						named[first] = true
					}
				}
			}
		}
		return named
	})
}

// adviceForFolder says how to make a skill of a folder that has no SKILL.md.
func adviceForFolder(folder unit.Stray) string {
	var pages []string
	entries, _ := folder.Tree.List(folder.Path)
	for _, entry := range entries {
		file := unit.NewFile(unit.Spot{Tree: folder.Tree, Path: tree.Join(folder.Path, entry.Name), Repo: folder.Repo}, "")
		if file.IsMarkdown() && file.Frontmatter() != nil && file.Frontmatter().Text("description") != "" {
			pages = append(pages, entry.Name)
		}
	}
	if len(pages) == 1 {
		return "rename " + diag.Quote(pages[0]) + " to SKILL.md"
	}
	return "add one, or move the folder if it is not a skill"
}
