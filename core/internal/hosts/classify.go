package hosts

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/frontmatter"
	"github.com/skillvet/skillvet/core/internal/plugin"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// reading is what is found in a SKILL.md, whatever the host.
type reading struct {
	problems []Problem
	// fields are what the author meant, even where the YAML is at fault.
	fields frontmatter.Value
	// named is the name field, if it holds text.
	named *frontmatter.Field

	// source is nil when the file cannot be read.
	source *diag.Source
	text   string
	front  *frontmatter.Frontmatter
}

func read(s *unit.Unit) *reading {
	type key struct{}
	return unit.Memo(s, key{}, func() *reading {
		r := &reading{}
		if r.file(s) && r.fences() {
			r.fields.Fields = r.front.Intended(r.text)
			r.syntax()
			r.toleratedErrors()
			r.name()
			r.description()
			r.otherFields()
			r.types()
		}
		if traits := pluginTraits(s); traits != 0 {
			for i := range r.problems {
				r.problems[i].Traits |= traits
			}
		}
		return r
	})
}

// pluginTraits says what kind of plugin ships a skill, if any does.
func pluginTraits(s *unit.Unit) Trait {
	if s.Plugin == "" {
		return 0
	}
	model := plugin.Read(s.Tree, s.Repo, s.Plugin)
	return InPlugin | InAgentPlugin.only(model != nil && model.IsStandard())
}

func (r *reading) add(fault *Fault, traits Trait, span diag.Span, message string) {
	r.problems = append(r.problems, Problem{Fault: fault, Traits: traits, Span: span, Claim: fault.Name, Message: message})
}

// measure records a size. The format has one verb, for the amount.
func (r *reading) measure(fault *Fault, span diag.Span, format string, amount int) {
	r.add(fault, 0, span, fmt.Sprintf(format, amount))
	r.problems[len(r.problems)-1].Amount = amount
}

// file classifies the bytes, and reports whether there is text to go on with.
func (r *reading) file(s *unit.Unit) bool {
	if s.MainName != unit.SkillFile {
		r.add(FileNameCase, 0, diag.Span{}, "the file is spelt "+diag.Quote(s.MainName)+", not SKILL.md")
	}
	if s.Tree.Archive == s.Dir {
		r.add(NoTopFolder, 0, diag.Span{}, "SKILL.md is at the root of the archive, not in one top folder")
	}
	source, err := s.Main.Source()
	front := s.Main.Frontmatter()
	if err != nil {
		if source = r.decodeAnyway(s.Main, err); source == nil {
			return false
		}
		front = frontmatter.Parse(source.Text)
	}
	r.source, r.text, r.front = source, source.Text, front
	r.measure(FileSize, diag.Span{}, "SKILL.md has %d bytes", len(source.Raw))
	if source.HasBOM() {
		r.add(ByteOrderMark, 0, diag.Span{}, "the file starts with a byte-order mark")
	}
	if front.Limit != nil {
		r.problems = append(r.problems, unreadableProblem("", front.Limit))
	}
	return front.Limit == nil
}

// decodeAnyway classifies a file that is not clean text, and returns what most hosts still make of it, or nil.
func (r *reading) decodeAnyway(file *unit.File, notText error) *diag.Source {
	raw, err := file.Raw()
	fault := NotUTF8
	switch {
	case err != nil:
		r.problems = append(r.problems, unreadableProblem("SKILL.md ", err))
		return nil
	case diag.IsUTF16(raw):
		r.add(UTF16, 0, diag.Span{}, "SKILL.md "+notText.Error())
		return nil
	case utf8.ValidString(raw):
		fault = NUL
	}
	r.add(fault, 0, diag.Span{}, "SKILL.md "+notText.Error())
	return diag.NewSource(strings.ToValidUTF8(raw, "\uFFFD"))
}

func unreadableProblem(subject string, err error) Problem {
	if _, pastLimit := errors.AsType[diag.LimitError](err); pastLimit {
		return Problem{Fault: NotChecked, Message: "not checked: " + err.Error()}
	}
	return Problem{Fault: Unreadable, Message: subject + err.Error()}
}

// fences classifies what stands around the YAML, and reports whether any host reads on.
func (r *reading) fences() bool {
	front, open := r.front, r.text[r.front.Open.Start:r.front.Open.End]
	switch front.Fault {
	case frontmatter.Absent:
		if strings.HasPrefix(r.text, "---\r") {
			r.add(BareCR, 0, diag.Span{}, "lines end in a bare CR")
		} else {
			r.add(NoFrontmatter, 0, diag.Span{}, "the file has no frontmatter")
		}
		return false
	case frontmatter.Preceded:
		lead := r.text[:front.Open.Start]
		r.add(LateFrontmatter, OnlyIndented.only(strings.Trim(lead, " \t") == ""), diag.Span{},
			"something stands before the frontmatter")
		return false
	case frontmatter.Executable:
		language := strings.ToLower(strings.TrimSpace(open[len("---"):]))
		traits := NamesYAML.only(language == "yaml" || language == "yml") | NamesScript.only(language == "js" ||
			language == "javascript")
		r.add(TextAfterOpen, traits, front.Open, `text follows the opening "---"`)
		return false
	default:
	}
	if strings.HasPrefix(r.text, "---\n---\n") && frontmatter.Parse(r.text[len("---\n"):]).Field("name") != nil {
		r.add(DoubledFence, 0, front.Open, `the opening "---" is given twice`)
		return false
	}
	if open != "---" {
		r.add(BlankAfterOpen, 0, diag.Span{Start: len("---"), End: front.Open.End}, `a blank follows the opening "---"`)
	}
	return r.closingFence()
}

func (r *reading) closingFence() bool {
	// Several hosts end the frontmatter at the first line that merely starts with three hyphens.
	at := strings.Index(r.text[r.front.Open.End:], "\n---")
	if at < 0 {
		allYAML := len(r.front.Errors) == 0 && len(r.front.Fields) > 0 && !strings.Contains(r.text, "\n...\n")
		r.add(Unclosed, AllYAML.only(allYAML), r.front.Open, "the frontmatter is never closed")
		return allYAML
	}
	end := r.front.Open.End + at + len("\n---")
	rest, _, _ := strings.Cut(r.text[end:], "\n")
	after := diag.Span{Start: end, End: end + len(rest)}
	switch {
	case strings.Trim(rest, " \t") != "":
		r.add(TextAfterClose, 0, after, `something follows the closing "---"`)
		r.front = frontmatter.Parse(r.text[:end])
	case r.front.Fault == frontmatter.Unclosed:
		r.add(Unclosed, RuleBelow, r.front.Open, "the frontmatter is never closed")
		return false
	case rest != "":
		r.add(BlankAfterClose, 0, after, `a blank follows the closing "---"`)
	}
	return true
}
