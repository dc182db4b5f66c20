package stale

import (
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/command"
	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/history"
	"github.com/skillvet/skillvet/core/internal/lint"
	"github.com/skillvet/skillvet/core/internal/literal"
	"github.com/skillvet/skillvet/core/internal/resolve"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

func unknownFlag() *lint.Rule {
	const script = "import argparse\n\nparser = argparse.ArgumentParser()\nparser.add_argument(\"--region\")\n" +
		"print(parser.parse_args())\n"
	return &lint.Rule{
		Name:    "unknown-flag",
		Summary: "the text gives a bundled script a flag or subcommand that it does not take",
		Why: "The script stops with a usage error. A Python script is checked against its argparse parser, if " +
			"that lists every name. For any other script, git's history must show that it once took the name, and " +
			"that no script of the skill takes it now.",
		Bad:   lint.ExampleWithText("\nRun `python scripts/total.py --area Europe`.\n").With("scripts/total.py", script),
		Good:  lint.ExampleWithText("\nRun `python scripts/total.py --region Europe`.\n").With("scripts/total.py", script),
		Kinds: withText, OncePerClaim: true,
		CheckFile: func(p *lint.Pass, file *unit.File) {
			if isFollowed(p, file) {
				for _, call := range callsIn(p.Unit, file) {
					checkCall(p, file, call)
				}
			}
		},
		Collect: gradeDeferred(),
	}
}

// script is what is known of a script's arguments.
type script struct {
	// parser is nil unless it is closed.
	parser *resolve.Parser
	// text is kept only for a script that reads its arguments in some other way.
	text string
}

func (s script) isCheckable() bool { return s.parser != nil || s.text != "" }

func scriptAt(u *unit.Unit, name string) script {
	type scriptKey string
	return unit.Memo(u, scriptKey(name), func() script {
		text := resolve.Text(u.Tree, u.Repo, name)
		if parser := resolve.Argparse(text); parser != nil || !resolve.ReadsArguments(text) {
			return script{parser: parser}
		}
		return script{text: text}
	})
}

// placeholders stand for any subcommand or flag in a line of usage.
const placeholders = "command cmd subcommand action args options --flag --flags --option --options"

func checkCall(p *lint.Pass, file *unit.File, call call) {
	target := scriptAt(p.Unit, call.script)
	for i, word := range call.arguments {
		if word.Text == "--" {
			return
		}
		name, noun := resolve.FlagOf(word.Text), "flag"
		if i == 0 && !word.Dynamic && resolve.IsPlainName(word.Text) {
			name, noun = word.Text, "subcommand"
		}
		// A quoted word is a value.
		span := diag.Span{Start: word.Start, End: word.Start + len(name)}
		if name == "" || literal.InList(placeholders, name) || !strings.HasPrefix(file.Text().Text[word.Start:], name) {
			continue
		}
		if !target.takes(p.Unit, call.script, name) {
			deferOption(p, file, call, target.parser, span, noun)
		}
	}
}

// takes reports whether a script may take a flag or subcommand.
func (s script) takes(u *unit.Unit, at, name string) bool {
	switch {
	case s.parser != nil && name[0] == '-':
		return s.parser.Accepts(name)
	case s.parser != nil:
		_, known := s.parser.Subcommands[name]
		return known || !s.parser.TakesSubcommandFirst
	case s.text == "" || len(name) <= len("-x") || name == "--help" || resolve.MentionsName(s.text, name):
		return true
	}
	// The script may be only the way in to others.
	type optionKey struct{ script, name string }
	return unit.Memo(u, optionKey{at, name}, func() bool {
		return slices.ContainsFunc(helpersOf(u, at), func(helper string) bool {
			return resolve.MentionsName(resolve.Text(u.Tree, u.Repo, helper), name)
		})
	})
}

// maxHelpers bounds the scripts that are searched for one option.
const maxHelpers = 200

// helpersOf returns the scripts that a script may hand its arguments to: those of its skill or, for
// a script of the project, those beside it.
func helpersOf(u *unit.Unit, script string) []string {
	var names []string
	if owns(u.Location, script) {
		for _, file := range u.Files() {
			names = append(names, file.Path)
		}
	} else {
		entries, _ := u.Tree.List(tree.Parent(script))
		for _, entry := range entries {
			names = append(names, tree.Join(tree.Parent(script), entry.Name))
		}
	}
	names = slices.DeleteFunc(names, func(name string) bool {
		return name == script || command.LanguageOfFile(name) == ""
	})
	return names[:min(len(names), maxHelpers)]
}

func deferOption(p *lint.Pass, file *unit.File, call call, parser *resolve.Parser, span diag.Span, noun string) {
	context := resolve.Page(p.Unit, file).Around(span)
	if context.IsForbidden() || call.mayFail {
		return
	}
	name, script := strings.Clone(file.Text().Slice(span)), shown(p.Unit.Location, call.script)
	question := ask(p, file, span, history.Claim{Paths: []string{call.script}, Defines: resolve.Options, Name: name})
	if question == nil && parser == nil {
		return
	}
	issue := lint.Issue{
		Span: span, Claim: name, AtMost: diag.Warning,
		Message:    script + " has no " + noun + " " + diag.Quote(name),
		Suggestion: "correct the text, or add the " + noun + " to the script",
	}
	isClosed, isSure := parser != nil, call.isSure
	if isClosed {
		known := parser.Flags
		if name[0] != '-' {
			known = parser.Subcommands
		}
		if nearest := nearestKey(p.Unit, name, known); nearest != "" && len(name) > len("--ab") {
			issue.Expected, issue.Suggestion = strings.Clone(nearest), "did you mean "+nearest+"?"
		}
		issue.Reason = "its argparse parser declares every " + noun + " that it takes"
		if isSure && file == p.Unit.Main && !isProposal(context) {
			issue.AtMost = diag.Error
		}
	}
	p.Defer(issue, pending{question, func(broke *history.Break, issue *lint.Issue) bool {
		if broke == nil || !isClosed && broke.Age != history.SameLine {
			return isClosed
		}
		issue.Reason = describeBreak(broke, broke.RenamedTo)
		issue.Message += "; it was " + issue.Reason
		if isSure {
			issue.AtMost = max(issue.AtMost, severityOf(broke))
		}
		if resolve.FlagOf(broke.RenamedTo) != "" && name[0] == '-' || resolve.IsPlainName(broke.RenamedTo) && name[0] != '-' {
			suggestText(issue, broke.RenamedTo, broke.Age != history.Newer)
		}
		return true
	}})
}
