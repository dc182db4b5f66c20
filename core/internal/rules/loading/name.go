package loading

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/frontmatter"
	"github.com/skillvet/skillvet/core/internal/hosts"
	"github.com/skillvet/skillvet/core/internal/lint"
	"github.com/skillvet/skillvet/core/internal/plugin"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// maxNameLength is the Agent Skills specification's.
const maxNameLength = 64

type missingNameOptions struct {
	Everywhere bool `toml:"everywhere" doc:"keep the severity even for a skill that is only for Claude Code"`
}

func missingName() *lint.Rule {
	return &lint.Rule{
		Name:    "missing-name",
		Summary: "the frontmatter has no name, or an empty one",
		Why: "The specification requires it, and Gemini CLI, OpenCode and npx skills skip a skill without one. " +
			"Claude Code takes the folder's name, so this is info in .claude/skills, and a warning in a plugin for " +
			"Claude Code alone, unless another host is named.",
		Options: missingNameOptions{},
		Bad:     lint.ExampleWithFrontmatter(exampleDescription),
		Good:    lint.ExampleWithFrontmatter(exampleName + exampleDescription),
		Check: onFields(func(p *lint.Pass, front *frontmatter.Frontmatter) {
			suggestion := "add a name"
			if folder := p.Unit.Folder(); nameFault(folder) == "" {
				suggestion = "add " + diag.Quote("name: "+folder)
			}
			issue, isMissing := missingText(p, front, "name", suggestion)
			if !isMissing {
				return
			}
			if front.Field("name") == nil && issue.Fix == nil && isOnlyForClaudeCode(p) &&
				!lint.Options[missingNameOptions](p).Everywhere {
				issue.Grade, issue.Reason = diag.Warning, "Claude Code takes the folder's name"
				if isInClaudeFolder(p.Unit) {
					issue.Grade = diag.Info
				}
			}
			p.Report(issue)
		}),
	}
}

// isOnlyForClaudeCode reports whether a skill's place or plugin is Claude Code's alone, and no other host is named.
func isOnlyForClaudeCode(p *lint.Pass) bool {
	u := p.Unit
	if slices.ContainsFunc(p.Plan.Hosts, func(host string) bool { return host != hosts.ClaudeCode }) {
		return false
	}
	if isInClaudeFolder(u) || u.Plugin == "" || len(u.Aliases) > 0 {
		return isInClaudeFolder(u)
	}
	owner := plugin.ReadOrEmpty(u.Tree, u.Repo, u.Plugin)
	return len(owner.Loadings) == 1 && owner.ForClaude() != nil && slices.Contains(owner.ForClaude().Skills, u.Dir)
}

func isInClaudeFolder(u *unit.Unit) bool {
	return strings.HasSuffix("/"+unit.HostFolder(u.Dir), "/.claude/skills")
}

// missingText words a key that is absent or blank. A list or a map is wrong-type's to report.
func missingText(p *lint.Pass, front *frontmatter.Frontmatter, key, suggestion string) (lint.Issue, bool) {
	switch field := front.Field(key); {
	case field == nil:
		issue := lint.Issue{Span: front.Open, Claim: key, Message: "frontmatter has no " + key, Suggestion: suggestion}
		if misspelt := misspelling(front, key); misspelt != nil {
			issue.Span, issue.Suggestion = misspelt.KeySpan, "rename "+diag.Quote(misspelt.Key)+" to "+diag.Quote(key)
			issue.Fix = rename(p, misspelt, key)
		}
		return issue, true
	case field.Value.Kind < frontmatter.List && front.Text(key) == "":
		issue := lint.Issue{Span: field.KeySpan, Claim: key, Message: key + " is empty", Suggestion: suggestion}
		source := p.Unit.Main.Text()
		if lost, found := front.Lost(source.Text, field); found {
			issue.Message += ", because YAML does not read " + diag.Quote(source.Slice(lost)) + " as text"
			issue.Suggestion, issue.Fix = "put the value in quotes", quote(source.Text, field.Entry())
		}
		return issue, true
	}
	return lint.Issue{}, false
}

func invalidName() *lint.Rule {
	return &lint.Rule{
		Name:    "invalid-name",
		Summary: "the name is not 1 to 64 lower-case letters, digits and single inner hyphens",
		Why:     "That is the specification's rule. Uploads and publishing refuse any other name, and some hosts change it.",
		Bad:     lint.ExampleWithFrontmatter("name: Sales Report\n" + exampleDescription),
		Good:    lint.ExampleWithFrontmatter(exampleName + exampleDescription),
		Check: onFields(func(p *lint.Pass, front *frontmatter.Frontmatter) {
			name := front.Text("name")
			fault := nameFault(name)
			if name == "" || fault == "" {
				return
			}
			issue := lint.Issue{
				Span: front.Field("name").Value.Span, Claim: name, Message: "name " + diag.Quote(name) + " " + fault,
			}
			for _, better := range []string{p.Unit.Folder(), kebabCase(name)} {
				if nameFault(better) == "" {
					issue.Expected, issue.Suggestion = better, "use "+diag.Quote(better)
					break
				}
			}
			p.Report(issue)
		}),
	}
}

// isNameLetter accepts any script, as the specification's reference validator does.
func isNameLetter(r rune) bool {
	return (unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)) && unicode.ToLower(r) == r
}

// nameFault says what is wrong with a name, or returns "".
func nameFault(name string) string {
	bad := strings.IndexFunc(name, func(r rune) bool { return r != '-' && !isNameLetter(r) })
	switch length := utf8.RuneCountInString(norm.NFC.String(name)); {
	case length == 0:
		return "is empty"
	case length > maxNameLength:
		return fmt.Sprintf("has %d characters; the limit is %d", length, maxNameLength)
	case name != strings.ToLower(name):
		return "has upper-case letters"
	case bad >= 0:
		r, _ := utf8.DecodeRuneInString(name[bad:])
		return "holds " + diag.Quote(string(r)) + "; only lower-case letters, digits and hyphens are allowed"
	case name[0] == '-' || name[len(name)-1] == '-':
		return "starts or ends with a hyphen"
	case strings.Contains(name, "--"):
		return "has two hyphens in a row"
	}
	return ""
}

func kebabCase(name string) string {
	return strings.Join(strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !isNameLetter(r) }), "-")
}

func differsByPrefix(name, folder string) bool {
	return strings.HasSuffix(name, "-"+folder) || strings.HasSuffix(folder, "-"+name)
}

type nameMismatchOptions struct {
	Prefix string `toml:"prefix" doc:"a prefix that every name must add to its folder's name"`
}

func nameMismatch() *lint.Rule {
	return &lint.Rule{
		Name:    "name-mismatch",
		Summary: "the name differs from the folder's",
		Why: "Some hosts call a skill by its folder and others by its name, so it answers to different commands. " +
			"Uploads and publishing require the two to agree. A name that only adds a prefix, such as " +
			"gws-calendar in the folder calendar, is info unless this rule is set to error.",
		Bad:        lint.ExampleWithFrontmatter("name: quarterly-sales\n" + exampleDescription),
		Good:       lint.ExampleWithFrontmatter(exampleName + exampleDescription),
		Options:    nameMismatchOptions{},
		SilencedBy: []lint.Silencer{lint.Anywhere("invalid-name")},
		Check: onFields(func(p *lint.Pass, front *frontmatter.Frontmatter) {
			name, prefix := front.Text("name"), lint.Options[nameMismatchOptions](p).Prefix
			// A checkout's folder is named by whoever cloned it.
			_, isCheckout := p.Unit.Tree.Lookup(p.Unit.Dir, ".git")
			expected := norm.NFC.String(prefix + p.Unit.Folder())
			if name == "" || p.Unit.Folder() == "" || isCheckout || norm.NFC.String(name) == expected {
				return
			}
			issue := lint.Issue{
				Span: front.Field("name").Value.Span, Claim: name, Expected: expected,
				Message:    "name " + diag.Quote(name) + " differs from the folder's, " + diag.Quote(expected),
				Suggestion: "rename one to match the other",
			}
			if prefix == "" && p.Severity() < diag.Error && differsByPrefix(name, expected) {
				issue.AtMost, issue.Reason = diag.Info, "one is the other with a prefix, such as the name of a group"
			}
			if prefix != "" {
				issue.Message = "name " + diag.Quote(name) + " is not the prefix and the folder's name, " + diag.Quote(expected)
			}
			p.Report(issue)
		}),
	}
}
