package stale

import (
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/history"
	"github.com/skillvet/skillvet/core/internal/lint"
	"github.com/skillvet/skillvet/core/internal/resolve"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

func staleImport() *lint.Rule {
	const script, module = "from regions import NAMES\n\nprint(NAMES)\n", "NAMES = [\"Europe\", \"Asia\"]\n"
	good := lint.ExampleWithText("").With("scripts/total.py", script).With("scripts/regions.py", module)
	bad := lint.ExampleWithText("").With("scripts/total.py", script).With("scripts/areas.py", module)
	bad.Committed = good.Files
	return &lint.Rule{
		Name:    "stale-import",
		Summary: "a script imports or sources a file that a change removed or renamed",
		Why: "The script fails as soon as the agent runs it. Python, JavaScript, TypeScript and shell are read. " +
			"Only git's history tells a lost file from a package, so an import that never resolved is left alone.",
		Bad: bad, Good: good,
		OncePerClaim: true,
		CheckFile: func(p *lint.Pass, file *unit.File) {
			if lacksHistory(p) {
				return
			}
			for _, imported := range resolve.Imports(p.Unit, file) {
				if imported.Target(p.Unit.Tree, p.Unit.Repo) == "" && historyOf(p) != nil {
					askAboutImport(p, file, imported)
				}
			}
		},
		Collect: gradeDeferred(),
	}
}

func askAboutImport(p *lint.Pass, file *unit.File, imported resolve.Import) {
	u, paths := p.Unit.Location, imported.Candidates
	if imported.Module != "" && strings.Contains(file.Text().Text, "sys.path") {
		// The script chooses where to look, so the module may be anywhere in the skill or beside it.
		name := "/" + strings.ReplaceAll(imported.Module, ".", "/")
		elsewhere := func(found string) bool { return !strings.HasSuffix(strings.TrimSuffix(found, ".py"), name) }
		present := slices.DeleteFunc(resolve.Named(u.Tree, u.Repo, path.Base(name)+".py", path.Base(name)), elsewhere)
		isOwn := func(found string) bool { return tree.Within(u.Dir, found) }
		if slices.ContainsFunc(present, isOwn) {
			return
		}
		gone, _ := historyOf(p).Named(path.Base(name) + ".py")
		gone = slices.DeleteFunc(gone, func(found string) bool { return elsewhere(found) || !isOwn(found) })
		paths = append(paths, gone...)
		imported.Optional = imported.Optional || len(present) > 0
	}
	question := ask(p, file, imported.Span, history.Claim{Paths: paths})
	if question == nil || imported.Module != "" && resolve.IsRequired(p.Unit, file, imported.Module) {
		return
	}
	imported.Text, imported.Module, imported.Candidates = strings.Clone(imported.Text), "", nil
	p.Defer(lint.Issue{Span: imported.Span, Claim: imported.Text}, pending{question, gradeImport(u, imported)})
}

func gradeImport(u *unit.Location, imported resolve.Import) grade {
	return func(broke *history.Break, issue *lint.Issue) bool {
		if broke == nil || tree.Ignored(u.Tree, u.Repo, broke.Path) ||
			broke.Age != history.SameLine && (imported.Optional || broke.RenamedTo == "" && broke.Age == history.Newer) {
			return false
		}
		issue.AtMost, issue.Suggestion = severityOf(broke), "correct the import, or bring the file back"
		if imported.Optional {
			issue.AtMost = diag.Warning
		}
		issue.Reason = describeBreak(broke, "")
		if broke.RenamedTo != "" {
			issue.Reason = describeBreak(broke, shown(u, broke.RenamedTo))
			if text := imported.Respell(broke.Path, broke.RenamedTo); text != "" {
				suggestText(issue, text, true)
			}
		}
		issue.Message = "import " + diag.Quote(imported.Text) + " needs " + shown(u, broke.Path) +
			", which was " + issue.Reason
		return true
	}
}
