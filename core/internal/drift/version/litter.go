package version

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/skillvet/skillvet/core/internal/drift/profile"
	"github.com/skillvet/skillvet/core/internal/git"
	"github.com/skillvet/skillvet/core/internal/literal"
	"github.com/skillvet/skillvet/core/internal/plugin"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// litterNames matches what editors and file browsers leave in a folder.
var litterNames = []string{
	".DS_Store", "Thumbs.db", "thumbs.db", "ehthumbs.db", "desktop.ini", "Desktop.ini",
	"._*", ".*.sw[a-p]", "*.swp", "*~", ".#*", "#*#", "*:Zone.Identifier",
}

// hostFiles are loaded by a host or a package manager although nothing names them.
const hostFiles = "SKILL.md .mcp.json mcp.json .lsp.json .claude-plugin .codex-plugin .cursor-plugin " +
	"hooks agents commands bin package.json .npmrc"

func hasLitterName(name string) bool {
	return slices.ContainsFunc(litterNames, func(pattern string) bool {
		matches, _ := path.Match(pattern, path.Base(name))
		return matches
	})
}

// findLitter returns the names of the files that are no part of a unit: what editors leave behind
// and, in a checkout, what git ignores. A file that the unit's text or code refers to is never litter.
func (r *Reader) findLitter(u *unit.Unit, files []*unit.File, isCheckout bool) map[string]bool {
	// ignoredBy holds the outermost ignored folder around a file, or the file itself.
	ignoredBy := map[string]string{}
	var own, candidates []*unit.File
	for _, file := range files {
		if isCheckout && u.Tree.Archive == "" {
			ignoredBy[file.Name] = r.ignoredPart(u.Location, file.Name)
		}
		if ignoredBy[file.Name] != "" || hasLitterName(file.Name) {
			candidates = append(candidates, file)
		} else {
			own = append(own, file)
		}
	}
	if len(candidates) > 0 {
		own = append(own, settingsAround(u)...)
	}
	litter := map[string]bool{}
	// What a file loads may load more, so each round reads the files that the last one took back.
	for round := 0; len(own) > 0 && len(candidates) > 0; round++ {
		const maxRounds = 10
		if round == maxRounds {
			return litter
		}
		refs := referencesOf(u, own)
		own = nil
		candidates = slices.DeleteFunc(candidates, func(file *unit.File) bool {
			isLoaded := refs.loads(file, ignoredBy[file.Name])
			if isLoaded {
				own = append(own, file)
			}
			return isLoaded
		})
	}
	for _, file := range candidates {
		litter[file.Name] = true
	}
	return litter
}

// settingsAround returns the manifests, hooks and servers of a skill's plugin, which may run its files.
func settingsAround(u *unit.Unit) (files []*unit.File) {
	if around := plugin.Around(u.Tree, u.Repo, u.Dir); around != nil && u.Kind == unit.Skill {
		for _, name := range around.Settings() {
			files = append(files, unit.NewFile(unit.Spot{Tree: u.Tree, Repo: u.Repo, Path: name}, path.Base(name)))
		}
	}
	return files
}

// ignoredPart returns the outermost folder or file on a path in a unit that git ignores, or "".
// A unit that is ignored as a whole, as an installed one often is, has no such part.
func (r *Reader) ignoredPart(location *unit.Location, name string) string {
	isIgnored := func(name string) bool {
		type ignoredKey struct{ repo, name string }
		return tree.Cached(location.Tree, ignoredKey{location.Repo, name}, func() bool {
			return tree.Ignored(location.Tree, location.Repo, name)
		})
	}
	full := tree.Join(location.Dir, name)
	top, _, _ := strings.Cut(name, "/")
	if !isIgnored(full) || isIgnored(location.MainPath()) || r.isTracked(location.Repo, full) ||
		literal.InList(hostFiles, top) && !strings.Contains(name, "/__pycache__/") {
		return ""
	}
	for i := range len(name) {
		if name[i] == '/' && isIgnored(tree.Join(location.Dir, name[:i+1])) {
			return name[:i]
		}
	}
	return name
}

// isTracked reports a file that is in git's index, whatever the ignore rules say. Without git, none is.
// If the index cannot be read, every file counts, so that none is passed over unread.
func (r *Reader) isTracked(repo, name string) bool {
	list, _ := r.tracked.LoadOrStore(repo, sync.OnceValues(func() (map[string]bool, error) {
		opened, err := git.Open(r.Git, repo)
		if err != nil {
			return nil, nil
		}
		names, err := opened.TrackedFiles()
		return profile.SetOf(names), err
	}))
	tracked, err := list.(func() (map[string]bool, error))()
	return err != nil || tracked[name]
}

// buildFolders hold what a build has copied, so no host looks for skills in them.
const buildFolders = "build _build out output target tmp temp .tmp .cache .next coverage"

// isBuildCopy reports a skill in an ignored build folder below a root, unless the skill around it names that folder.
func (r *Reader) isBuildCopy(location *unit.Location, root string) bool {
	t := location.Tree
	if t.Archive != "" || !tree.Within(root, location.Dir) {
		return false
	}
	for dir := location.Dir; dir != root && dir != "."; dir = tree.Parent(dir) {
		if !literal.InList(buildFolders, path.Base(dir)) || unit.HostFolder(dir) != "" && !isInSkill(t, dir) ||
			dir == location.Dir && path.Base(tree.Parent(dir)) == "skills" ||
			!tree.Ignored(t, location.Repo, dir+"/") || r.isTracked(location.Repo, location.MainPath()) {
			continue
		}
		if !isInSkill(t, dir) {
			return true
		}
		outer := unit.Open(&unit.Location{Tree: t, Dir: tree.Parent(dir), MainName: unit.SkillFile, Repo: location.Repo})
		return !referencesOf(outer, []*unit.File{outer.Main}).folders[path.Base(dir)]
	}
	return false
}

func isInSkill(t *tree.Tree, dir string) bool {
	_, found := t.Lookup(tree.Parent(dir), unit.SkillFile)
	return found
}
