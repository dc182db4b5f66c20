package references

import (
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/claim"
	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/lint"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

func hardcodedInstallPath() *lint.Rule {
	example := func(command string) lint.Example {
		return lint.ExampleWithText("\nRun `"+command+"`.\n").With("scripts/total.py", "print(0)\n")
	}
	return &lint.Rule{
		Name:    "hardcoded-install-path",
		Summary: "the skill reaches its own files through one install location",
		Why: "The path is wrong as soon as the skill is installed anywhere else. This is a warning when it is " +
			"wrong already: the skill ships as a plugin or lies elsewhere in its project, or the path is in one " +
			"person's home. Otherwise it is info. A skill that lists several locations is left alone.",
		Bad:  example("python /home/ops/.claude/skills/sales-report/scripts/total.py"),
		Good: example("python scripts/total.py"),
		Check: func(p *lint.Pass) {
			uses := usesOfOneInstallFolder(p.Unit)
			if len(uses) == 0 {
				return
			}
			folder := uses[0].InstallFolder()
			issue := lint.Issue{
				Span: uses[0].Span, Claim: uses[0].Text, Reason: whyWrongAlready(p.Unit, folder),
				Message:    "path works only where the skill is installed at " + diag.Quote(folder),
				Suggestion: "give the path from the skill's own folder",
			}
			if issue.Reason == "" {
				issue.Grade = diag.Info
				issue.Reason = "nothing shows that the skill is installed anywhere else"
			}
			if len(uses) > 1 {
				issue.Suggestion += ", here and in " + diag.Count(len(uses)-1, "other place")
			}
			p.Report(issue)
		},
	}
}

// usesOfOneInstallFolder returns the paths that go through an install location, unless there are several such.
func usesOfOneInstallFolder(u *unit.Unit) []*claim.Mention {
	var uses []*claim.Mention
	for _, m := range claim.Mentions(u) {
		folder := m.InstallFolder()
		if folder == "" || isStandIn(folder) {
			continue
		}
		if len(uses) > 0 && normalizeHome(folder) != normalizeHome(uses[0].InstallFolder()) {
			return nil
		}
		uses = append(uses, m)
	}
	return uses
}

// whyWrongAlready returns the evidence that a skill is not installed at a folder, or "".
func whyWrongAlready(u *unit.Unit, folder string) string {
	switch {
	case isInPersonsHome(folder):
		return "the path is in one person's home folder"
	case strings.HasSuffix(u.Dir, "/"+strings.TrimPrefix(folder, "./")):
		return "" // It is there, seen from a folder below the repository's root.
	case u.Plugin != "" && !strings.Contains(folder, "/plugins/") && !isFallback(u, folder):
		return "the skill ships in a plugin, which is installed elsewhere"
	case unit.IsProjectSkill(u.Repo, u.Dir):
		return "the project keeps the skill at " + tree.Rel(u.Repo, u.Dir)
	}
	return ""
}

// isFallback reports a path for another host, in a page that gives Claude Code its variable.
func isFallback(u *unit.Unit, folder string) bool {
	return !strings.Contains(folder, ".claude/") && strings.Contains(u.Main.Text().Text, "CLAUDE_PLUGIN_ROOT")
}

func isInPersonsHome(folder string) bool {
	parts := strings.Split(folder, "/")
	containers := []string{"node", "ubuntu", "claude", "agent", "user"}
	return len(parts) > 2 && parts[0] == "" && (parts[1] == "Users" || parts[1] == "home") &&
		!slices.Contains(containers, parts[2])
}

// isStandIn reports whether a folder is written as one for the reader to fill in.
func isStandIn(folder string) bool {
	return strings.Contains(folder, "path/to/") || slices.ContainsFunc(strings.Split(folder, "/"), func(part string) bool {
		return strings.HasPrefix(part, "<") || slices.Contains([]string{"foo", "you", "username"}, part)
	})
}

func normalizeHome(folder string) string {
	return strings.NewReplacer("${HOME}", "~", "$HOME", "~").Replace(folder)
}
