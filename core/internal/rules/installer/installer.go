// Package installer checks that the files that a skill needs are among those that get installed.
package installer

import (
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/lint"
	"github.com/skillvet/skillvet/core/internal/resolve"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// Rules returns the rules, which belong to the family of references.
func Rules() []*lint.Rule { return []*lint.Rule{leftBehind(), unpublishedFile()} }

const exampleGuide = "# Regions\n\nCount the United Kingdom with Europe.\n"

func leftBehind() *lint.Rule {
	const text = "\nRead `references/regions.md` first.\n"
	bad := lint.ExampleWithText(text)
	bad.Files["references/regions.md"] = exampleGuide
	return &lint.Rule{
		Name:    "left-behind",
		Summary: "the skill needs a file or module from outside its folder, and npx skills copies only that folder",
		Why: "The skill works in its author's checkout and fails for everyone who installs it. This rule runs " +
			"only with --host npx-skills, and leaves a project's own skills alone.",
		Bad:          bad.Using("--host", "npx-skills"),
		Good:         lint.ExampleWithText(text).With("references/regions.md", exampleGuide).Using("--host", "npx-skills"),
		OncePerClaim: true,
		SilencedBy:   []lint.Silencer{lint.AtSamePlace("escaping-link")},
		CheckFile: func(p *lint.Pass, file *unit.File) {
			u := p.Unit
			if !slices.Contains(p.Plan.Hosts, "npx-skills") ||
				unit.HostFolder(u.Dir) != "" && resolve.IsInHostFolder(u.Location) {
				return
			}
			for _, needed := range needsOf(u, file) {
				// The rule escaping-link reports the links that leave a plugin, or a skill that is in none.
				if tree.Within(u.Dir, needed.path) || needed.isLink && (u.Plugin == "" || !tree.Within(u.Plugin, needed.path)) ||
					needed.mayBeUsers {
					continue
				}
				p.Report(lint.Issue{
					Span: needed.span, Claim: needed.text,
					Message:    diag.Quote(needed.text) + " is outside the skill's folder, so npx skills does not install it",
					Reason:     "the file is " + tree.Rel(u.Repo, needed.path),
					Suggestion: "move or copy it into the skill, or link it in with a symlink",
				})
			}
		},
	}
}

func unpublishedFile() *lint.Rule {
	example := func(files string) lint.Example {
		e := lint.ExampleWithText("\nSee [the regions](references/regions.md).\n").With("references/regions.md", exampleGuide)
		e.Files["package.json"] = `{"name": "sales-skills", "version": "1.0.0", "files": ["` + files + `"]}` + "\n"
		return e
	}
	return &lint.Rule{
		Name:    "unpublished-file",
		Summary: `the "files" of package.json publish a skill but not a file that it needs`,
		Why: "Every copy that is installed from npm lacks the file. A package that is private, or that does not " +
			"publish the SKILL.md, is left alone.",
		Bad: example("sales-report/SKILL.md"), Good: example("sales-report"),
		OncePerClaim: true,
		CheckFile: func(p *lint.Pass, file *unit.File) {
			u := p.Unit
			published := resolve.PackageOf(u.Tree, u.Repo, u.Dir)
			if published == nil || !published.Publishes(u.MainPath()) || !published.Publishes(file.Path) {
				return
			}
			for _, needed := range needsOf(u, file) {
				if !tree.Within(u.Dir, needed.path) || published.Publishes(needed.path) || needed.isBare && u.Dir == u.Repo {
					continue
				}
				p.Report(lint.Issue{
					Span: needed.span, Claim: needed.text, Cause: "files that the package leaves out",
					Message:    diag.Quote(needed.text) + " is left out of the npm package",
					Reason:     `the "files" of ` + tree.Rel(u.Repo, published.Manifest) + " cover SKILL.md but not this file",
					Suggestion: `add ` + tree.Rel(tree.Parent(published.Manifest), needed.path) + ` to "files"`,
				})
			}
		},
	}
}

// need is a file that exists, and that a skill's text or script depends on.
type need struct {
	span diag.Span
	// text is as written, and path is an FS path. A symlink in the skill counts as the skill's.
	text, path     string
	isLink, isBare bool
	// mayBeUsers tells that the user's project may well have a file of this name too.
	mayBeUsers bool
}

func needsOf(u *unit.Unit, file *unit.File) []need {
	if file.IsMarkdown() {
		return namedFiles(u, file)
	}
	if isTest(file.Name) {
		return nil
	}
	var needs []need
	for _, imported := range resolve.Imports(u, file) {
		target := firstFile(u, imported.Candidates)
		if target == "" && imported.Target(u.Tree, u.Repo) == "" && imported.Module != "" &&
			strings.Contains(file.Text().Text, "sys.path") {
			target = findModule(u, imported.Module)
		}
		if target != "" && !imported.Optional {
			needs = append(needs, need{span: imported.Span, text: imported.Text, path: target})
		}
	}
	return needs
}

func isTest(name string) bool {
	return slices.ContainsFunc(strings.FieldsFunc(name, func(r rune) bool { return strings.ContainsRune("/._-", r) }),
		func(word string) bool { return word == "test" || word == "tests" || word == "spec" || word == "evals" })
}

func namedFiles(u *unit.Unit, file *unit.File) []need {
	name := strings.ToLower(path.Base(file.Path))
	isForPeople := slices.ContainsFunc([]string{"readme", "change", "contributing", "agents.", "claude."},
		func(start string) bool { return strings.HasPrefix(name, start) })
	if isForPeople || isTest(file.Name) {
		return nil
	}
	var needs []need
	for _, m := range resolve.Mentions(u, file) {
		if m.Target.Kind != tree.File || m.InSample() || m.IsForbidden() || m.IsOutput() || m.IsOptional() || m.IsExample() {
			continue
		}
		target := firstFile(u, m.Candidates())
		if target == "" {
			target = m.Target.Path
		}
		isAnchored := m.IsLink || strings.HasPrefix(m.Text, "../") || m.Text != m.Path && !strings.HasPrefix(m.Text, "./")
		needs = append(needs, need{
			span: m.Span, text: m.Text, path: target, isLink: m.IsLink, isBare: m.IsBareName() && !m.IsLink,
			mayBeUsers: !isAnchored && (m.IsBareName() || strings.HasPrefix(m.Path, ".")),
		})
	}
	return needs
}

func firstFile(u *unit.Unit, candidates []string) string {
	for _, candidate := range candidates {
		if u.Tree.Resolve(u.Repo, u.Repo, tree.Rel(u.Repo, candidate)).Kind == tree.File {
			return candidate
		}
	}
	return ""
}

// findModule returns the file of a Python module that may be anywhere in the repository, and the
// skill's own if it has one.
func findModule(u *unit.Unit, module string) string {
	name, found := "/"+strings.ReplaceAll(module, ".", "/"), ""
	for _, entry := range resolve.Named(u.Tree, u.Repo, path.Base(name)+".py", path.Base(name)) {
		file := firstFile(u, []string{entry + "/__init__.py", strings.TrimSuffix(entry, ".py") + ".py"})
		if strings.HasSuffix(strings.TrimSuffix(entry, ".py"), name) && file != "" &&
			(found == "" || tree.Within(u.Dir, file)) {
			found = file
		}
	}
	return found
}
