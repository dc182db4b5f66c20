package references

import (
	"path"
	"strings"

	"github.com/skillvet/skillvet/core/internal/claim"
	"github.com/skillvet/skillvet/core/internal/command"
	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/launch"
	"github.com/skillvet/skillvet/core/internal/lint"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

const exampleScript = "#!/bin/sh\nwc -l \"$1\"\n"

type scriptNotExecutableOptions struct {
	Referenced bool `toml:"referenced" doc:"report instead each file under scripts/ that the text names and that has neither the execute bit nor a shebang"` //nolint:lll // A tag cannot be broken.
}

func scriptNotExecutable() *lint.Rule {
	example := func() lint.Example {
		return lint.ExampleWithText("\n```bash\nscripts/count.sh export.csv\n```\n").With("scripts/count.sh", exampleScript)
	}
	good := example()
	good.Executable = []string{lint.ExampleDir + "scripts/count.sh"}
	return &lint.Rule{
		Name:    "script-not-executable",
		Summary: "the text runs a script directly, and it lacks the execute bit or a shebang",
		Why: "The command fails with \"permission denied\", or the wrong interpreter reads the script. A script " +
			"that is given to an interpreter, as in \"python x.py\", needs neither, and an earlier chmod in the " +
			"text counts as setting the bit. A sentence that says to run x.py gets info, since the agent adds the " +
			"interpreter.",
		Bad:     example(),
		Good:    good,
		Options: scriptNotExecutableOptions{},
		Check: func(p *lint.Pass) {
			if lint.Options[scriptNotExecutableOptions](p).Referenced {
				checkReferencedScripts(p)
				return
			}
			seen := map[string]bool{}
			for _, m := range claim.Mentions(p.Unit) {
				if m.Target.Kind == tree.File && !seen[m.Target.Path] && m.RunsDirectly() {
					seen[m.Target.Path] = true
					checkRunnable(p, m)
				}
			}
		},
	}
}

func checkRunnable(p *lint.Pass, m *claim.Mention) {
	script := p.Unit.File(m.Target.Path)
	issue := lint.Issue{Span: m.Span, Claim: m.Text, Message: diag.Quote(m.Text) + " is run directly, but "}
	issue.Reason = "the command names no interpreter"
	// A compiled program has no text, and needs no shebang.
	switch source := script.Text(); {
	case source != nil && source.HasBOM() && launch.HasShebang(source.Text):
		issue.Message += "a byte-order mark hides its shebang"
		issue.Suggestion = "save it as UTF-8 without a byte-order mark"
		issue.Fix = &diag.Fix{File: script.Target.Path, DropBOM: true}
	case source != nil && !launch.HasShebang(source.Text):
		issue.Message += "has no shebang"
		issue.Suggestion = "start it with a #! line, or name its interpreter in the command"
	case !m.IsMadeRunnable() && lacksExecuteBit(p, script):
		issue.Message += "is not executable"
		issue.Suggestion = "set its execute bit, or name its interpreter in the command"
		issue.Fix = &diag.Fix{File: script.Target.Path, Executable: true}
	default:
		return
	}
	// Told to "run `a.py`", an agent supplies the interpreter itself. A fence may list the project's sources.
	language := command.LanguageOfFile(m.Path)
	isSource := !tree.Within(p.Unit.Dir, script.Path) && issue.Fix == nil
	if (m.InSentence() || isSource) && m.Text == m.Path && language != "" && language != command.Shell {
		issue.Grade = diag.Info
	}
	p.Report(issue)
}

func checkReferencedScripts(p *lint.Pass) {
	check := func(span diag.Span, written, name string, target tree.Target) {
		if target.Kind != tree.File || !strings.HasPrefix(path.Clean(name), "scripts/") {
			return
		}
		script := p.Unit.File(target.Path)
		if source := script.Text(); (source == nil || !launch.HasShebang(source.Raw)) && lacksExecuteBit(p, script) {
			p.Report(lint.Issue{
				Span: span, Claim: written, Message: diag.Quote(written) + " has neither the execute bit nor a shebang",
				Suggestion: "start it with a #! line, and set its execute bit",
			})
		}
	}
	for _, m := range claim.Mentions(p.Unit) {
		check(m.Span, m.Text, m.Path, m.Target)
	}
	for _, link := range claim.Links(p.Unit, p.Unit.Main) {
		check(link.Span, link.Text, link.Path, link.Target)
	}
}

func lacksExecuteBit(p *lint.Pass, script *unit.File) bool {
	if !script.Tree.ModesKnown {
		p.Skip(launch.NoModes)
	}
	isSet, isKnown := script.ExecuteBit()
	return isKnown && !isSet
}
