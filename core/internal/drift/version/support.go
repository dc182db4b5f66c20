package version

import (
	"path"
	"strings"

	"github.com/skillvet/skillvet/core/internal/capability"
	"github.com/skillvet/skillvet/core/internal/drift/profile"
	"github.com/skillvet/skillvet/core/internal/literal"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// supportFolders hold what a plugin's developers use. A plugin is often a whole repository.
const supportFolders = "test tests __tests__ testdata fixtures docs examples evals .github"

// supportFiles returns the names of the files that serve a unit's developers and that nothing else in
// it refers to: its tests and, in a plugin, the manual and examples that no host loads.
func supportFiles(u *unit.Unit, v *Version) map[string]bool {
	loaded := map[string]bool{u.MainName: true}
	if u.Kind == unit.Plugin {
		for _, file := range u.Files() {
			loaded[file.Name] = true
		}
	}
	var support, others []*unit.File
	for _, hashed := range v.hashes {
		if !v.CanOpen(hashed.Path) {
			continue
		}
		if file := v.Open(hashed.Path); !loaded[file.Name] && isSupport(u, file) {
			support = append(support, file)
		} else {
			others = append(others, file)
		}
	}
	if len(support) == 0 {
		return nil
	}
	names, refs := map[string]bool{}, referencesOf(u, others)
	for _, file := range support {
		base := path.Base(file.Name)
		isImported := !file.IsMarkdown() && refs.modules[strings.TrimSuffix(base, path.Ext(base))]
		names[file.Name] = !refs.names[base] && !isImported
	}
	return names
}

func isSupport(u *unit.Unit, file *unit.File) bool {
	if u.Kind != unit.Plugin {
		return file.IsTest() && !file.IsMarkdown() && !profile.IsDependency(file.Name)
	}
	top, _, isInFolder := strings.Cut(file.Name, "/")
	return u.KindOfFile(file) == unit.Plugin &&
		(isInFolder && literal.InList(supportFolders, top) || !isInFolder && file.IsMarkdown() && top != "GEMINI.md")
}

// asSupport returns the facts of a support file: what it can do is light, and it guards nothing.
// Code that cannot be analysed is left to the list of unexamined files.
func asSupport(facts profile.Facts) profile.Facts {
	uses := profile.Where(facts.Capabilities, func(f profile.Fact) bool {
		return f.Kind != string(capability.Unanalysed)
	})
	for i := range uses {
		uses[i].Light = true
	}
	return profile.Facts{Capabilities: uses, Findings: facts.Findings}
}
