package resolve

import (
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/jsondoc"
	"github.com/skillvet/skillvet/core/internal/literal"
	"github.com/skillvet/skillvet/core/internal/tree"
)

// Manifest is the tasks that one file defines.
type Manifest struct {
	// Tasks maps each name to what it runs.
	Tasks map[string]string
	// Open tells that the runner may know others: from an included file, a pattern or a variable.
	Open bool
	// Dependencies are the packages of a package.json, whose programs pnpm, yarn and bun also run.
	Dependencies []string
}

// Runner is a program that runs the tasks of a manifest.
type Runner struct {
	// Files are the names that its manifest may have, and Noun is what it calls a task.
	Files []string
	Noun  string
	// Read reads a manifest. One that it cannot read is open.
	Read func(text string) Manifest
}

var (
	packageRunner = &Runner{[]string{"package.json"}, "script", readPackage}
	makeRunner    = &Runner{[]string{"GNUmakefile", "makefile", "Makefile"}, "target", readMakefile}
	justRunner    = &Runner{[]string{"justfile", "Justfile", ".justfile", "JUSTFILE"}, "recipe", readJustfile}
)

// RunnerOf returns the runner that a program is, or nil.
func RunnerOf(program string) *Runner {
	switch program {
	case "npm", "pnpm", "yarn", "bun":
		return packageRunner
	case "make":
		return makeRunner
	case "just":
		return justRunner
	}
	return nil
}

// In returns the FS path of the runner's manifest in a folder, or "".
func (r *Runner) In(t *tree.Tree, repo, dir string) string {
	folder := t.Resolve(repo, repo, tree.Rel(repo, dir))
	if folder.Kind != tree.Dir {
		return ""
	}
	for _, name := range r.Files {
		if target := t.Resolve(repo, folder.Path, name); target.Kind == tree.File {
			return target.Path
		}
	}
	return ""
}

// Manifest reads the manifest at an FS path, once for a run.
func (r *Runner) Manifest(t *tree.Tree, repo, name string) Manifest {
	type manifestKey string
	return tree.Cached(t, manifestKey(name), func() Manifest {
		if text, isRead := readText(t, repo, name); isRead {
			return r.Read(text)
		}
		return Manifest{Open: true}
	})
}

// IsPackageCommand reports whether a word after npm's kin, as in "pnpm install", is their own command.
func IsPackageCommand(word string) bool {
	return literal.InList("add approve-builds audit bin cache ci config create dedupe deploy dlx doctor env exec "+
		"fetch global help i import info init install link list login ls node outdated pack patch plugin pm prune "+
		"publish rebuild remove rm root self-update set setup store uninstall unlink up update upgrade version view "+
		"why workspace workspaces x", word)
}

func readPackage(text string) Manifest {
	root, err := jsondoc.Parse(text)
	// npm has these two built in.
	manifest := Manifest{Tasks: map[string]string{"env": "", "restart": ""}, Open: err != nil}
	for _, field := range root.Get("scripts").Fields {
		manifest.Tasks[field.Key] = field.Value.Text
	}
	for _, field := range slices.Concat(root.Get("dependencies").Fields, root.Get("devDependencies").Fields) {
		manifest.Dependencies = append(manifest.Dependencies, field.Key)
	}
	return manifest
}

// recipes collects tasks whose recipes are the indented lines below them.
type recipes struct {
	Manifest
	names []string
	body  strings.Builder
}

// start ends the recipe that is being read, and begins that of some names, if any.
func (r *recipes) start(names []string, header string) {
	for _, name := range r.names {
		if r.Tasks[name] == "" {
			r.Tasks[name] = strings.TrimSpace(r.body.String())
		}
	}
	r.names = names
	r.body = strings.Builder{}
	r.body.WriteString(header)
}

func readMakefile(text string) Manifest {
	r := recipes{Manifest: Manifest{Tasks: map[string]string{}}}
	for line := range strings.Lines(strings.ReplaceAll(text, "\\\n", " ")) {
		if line[0] == '\t' {
			r.body.WriteString(line)
			continue
		}
		line, _, _ = strings.Cut(line, "#")
		words := strings.Fields(line)
		if len(words) == 0 {
			continue
		}
		targets, rest, isRule := strings.Cut(line, ":")
		names := strings.Fields(strings.TrimSuffix(targets, "&"))
		switch {
		case literal.InList("include -include sinclude", words[0]) || strings.Contains(line, "$(eval") ||
			literal.InList("$(call $(foreach $(if", words[0]) || words[0] == ".RECIPEPREFIX":
			r.Open = true
		case !isRule || strings.Contains(targets, "=") || strings.HasPrefix(strings.TrimLeft(rest, ":"), "="):
		case slices.Contains(names, ".PHONY"):
			// A name that only this line has makes no recipe run, so it is no target.
			r.start(nil, "")
		default:
			r.Open = r.Open || slices.ContainsFunc(names, mayBeAnyTarget)
			r.start(names, strings.TrimSpace(rest)+"\n")
		}
	}
	r.start(nil, "")
	return r.Manifest
}

// mayBeAnyTarget reports whether a rule's target is a pattern or a variable that a plain word could match.
func mayBeAnyTarget(name string) bool {
	return name == ".DEFAULT" || strings.ContainsAny(name, "%$") && !strings.ContainsAny(name, "./")
}

func readJustfile(text string) Manifest {
	r := recipes{Manifest: Manifest{Tasks: map[string]string{}}}
	for line := range strings.Lines(text) {
		words := strings.Fields(line)
		switch {
		case len(words) == 0 || line[0] == '#' || line[0] == '[':
		case line[0] == ' ' || line[0] == '\t':
			r.body.WriteString(line)
		case literal.InList("import import? mod mod?", words[0]) && !strings.Contains(line, ":") ||
			words[0] == "set" && strings.Contains(line, "fallback"):
			r.Open = true
		case words[0] == "alias" && len(words) > 1 && strings.Contains(line, ":="):
			r.start([]string{words[1][:nameLength(words[1])]}, "")
		case strings.Contains(strings.ReplaceAll(line, ":=", ""), ":"):
			line = strings.TrimPrefix(line, "@")
			r.start([]string{line[:nameLength(line)]}, line[nameLength(line):])
		default:
			r.start(nil, "")
		}
	}
	r.start(nil, "")
	return r.Manifest
}
