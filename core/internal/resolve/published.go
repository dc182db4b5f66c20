package resolve

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/skillvet/skillvet/core/internal/jsondoc"
	"github.com/skillvet/skillvet/core/internal/tree"
)

// Package is an npm package that lists its "files".
type Package struct {
	// Manifest is the FS path of its package.json.
	Manifest string
	patterns []string
}

// PackageOf returns the nearest package at or above a folder that can be published and lists its
// files, or nil.
func PackageOf(t *tree.Tree, repo, dir string) *Package {
	type packageKey string
	for _, folder := range FoldersUp(repo, dir) {
		if _, found := t.Lookup(folder, "package.json"); !found {
			continue
		}
		manifest := tree.Join(folder, "package.json")
		found := tree.Cached(t, packageKey(manifest), func() *Package { return readFiles(manifest, Text(t, repo, manifest)) })
		if found != nil {
			return found
		}
	}
	return nil
}

func readFiles(manifest, text string) *Package {
	root, _ := jsondoc.Parse(text)
	if root.Get("files").Kind != jsondoc.List || root.Get("private").Text == "true" {
		return nil
	}
	p := &Package{Manifest: manifest}
	for _, item := range root.Get("files").Items {
		p.patterns = append(p.patterns, item.Text)
	}
	// npm publishes these whatever the list says.
	p.patterns = append(p.patterns, "/package.json", "/readme*", "/license*", "/licence*", "/copying*")
	programs := []string{root.TextOf("main"), root.TextOf("bin")}
	for _, program := range root.Get("bin").Fields {
		programs = append(programs, program.Value.Text)
	}
	for _, program := range programs {
		if program != "" {
			p.patterns = append(p.patterns, "/"+program)
		}
	}
	return p
}

// Publishes reports whether the list covers a file in the package's folder. As in a .gitignore, a
// pattern covers what is below it, one with no slash matches at any depth, and the last that matches
// decides. npm ignores case.
func (p *Package) Publishes(name string) bool {
	name = strings.ToLower(tree.Rel(tree.Parent(p.Manifest), name))
	for _, pattern := range slices.Backward(p.patterns) {
		pattern, excludes := strings.CutPrefix(strings.ToLower(pattern), "!")
		if !strings.Contains(strings.TrimSuffix(pattern, "/"), "/") {
			pattern = "**/" + pattern
		}
		pattern = strings.TrimPrefix(path.Clean("/"+pattern), "/")
		for at := name; at != "."; at = tree.Parent(at) {
			if matches, _ := doublestar.Match(pattern, at); matches {
				return !excludes
			}
		}
	}
	return false
}
