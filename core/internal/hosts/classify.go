package hosts

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/frontmatter"
	"github.com/skillvet/skillvet/core/internal/skill"
)

// reading is what is found in a SKILL.md, whatever the host.
type reading struct {
	problems []Problem
	// fields are what the author meant, even where the YAML is at fault.
	fields frontmatter.Value

	// source is nil when the file cannot be read.
	source *diag.Source
	text   string
	front  *frontmatter.Frontmatter
}

func read(s *skill.Skill) *reading {
	type key struct{}
	return skill.Memo(s, key{}, func() *reading {
		r := &reading{}
		if r.file(s) && r.fences() {
			r.fields.Fields = r.front.Intended(r.text)
			r.syntax()
			r.leniencies()
			r.name(s)
			r.description()
			r.otherFields()
		}
		return r
	})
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
func (r *reading) file(s *skill.Skill) bool {
	if s.MainName != skill.FileName {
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
func (r *reading) decodeAnyway(file *skill.File, notText error) *diag.Source {
	raw, err := file.Raw()
	fault := NotUTF8
	switch {
	case err != nil:
		r.problems = append(r.problems, unreadableProblem("SKILL.md ", err))
		return nil
	case strings.HasPrefix(raw, "\xFF\xFE") || strings.HasPrefix(raw, "\xFE\xFF"):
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
		r.add(LateFrontmatter, OnlyIndented.only(strings.Trim(lead, " \t") == ""), diag.Span{}, "something stands before the frontmatter")
		return false
	case frontmatter.Executable:
		language := strings.ToLower(strings.TrimSpace(open[len("---"):]))
		traits := NamesYAML.only(language == "yaml" || language == "yml") | NamesScript.only(language == "js" || language == "javascript")
		r.add(TextAfterOpen, traits, front.Open, `text follows the opening "---"`)
		return false
	default:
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

func (r *reading) syntax() {
	ambiguous := Ambiguous.only(r.isAmbiguous())
	for _, syntax := range r.front.Errors {
		fault, traits := InvalidYAML, ambiguous
		if syntax.Holder != nil {
			traits |= r.shape(syntax)
		}
		// The one repair that needs this trait looks for a bare fence at the very first byte.
		if r.source.HasBOM() || r.front.Open.Len() > len("---") {
			traits &^= ColonAfterWordKey
		}
		switch syntax.Cause {
		case frontmatter.TabIndent:
			line, _, _ := strings.Cut(strings.TrimLeft(r.text[syntax.Span.Start:], " \t"), "\n")
			key, _, isPair := strings.Cut(line, ":")
			fault, traits = TabIndent, InNestedKey.only(isPair && !strings.Contains(key, " "))|ambiguous
		case frontmatter.ControlCharacter:
			fault = ControlCharacter
		default:
		}
		r.add(fault, traits, syntax.Span, syntax.Message)
	}
	r.repeats(ambiguous)
}

// leniencies finds what YAML forbids and the library used here lets pass, as only some hosts do.
func (r *reading) leniencies() {
	yaml := r.text[r.front.YAML.Start:r.front.YAML.End]
	if at := strings.IndexFunc(yaml, frontmatter.IsControl); at >= 0 && len(r.front.Errors) == 0 {
		character, size := utf8.DecodeRuneInString(yaml[at:])
		at += r.front.YAML.Start
		r.add(ControlCharacter, 0, diag.Span{Start: at, End: at + size}, fmt.Sprintf("the frontmatter holds the control character %U", character))
	}
	for _, field := range r.fields.Fields {
		at := field.Value.Span.Start
		for line := range strings.Lines(r.text[at:field.Value.Span.End]) {
			if field.Value.Style == frontmatter.Quoted && at > field.Value.Span.Start && strings.IndexByte(" \t\n", line[0]) < 0 {
				span := diag.Span{Start: at, End: at + len(strings.TrimSuffix(line, "\n"))}
				r.add(UnindentedQuote, 0, span, "the line continues "+diag.Quote(field.Key)+" but is not indented")
				break
			}
			at += len(line)
		}
	}
}

// shape returns the traits of a value that YAML refuses, which decide whose repair works.
func (r *reading) shape(syntax frontmatter.SyntaxError) Trait {
	entry := syntax.Holder
	value, topLevel := r.text[entry.Value.Start:entry.Value.End], entry == syntax.Entry
	traits := InDescription.only(topLevel && entry.Key == "description") | InSummary.only(topLevel && (entry.Key == "summary" || entry.Key == "read_when"))
	first, rest, wrapped := strings.Cut(value, "\n")
	onKeyLine := value != "" && !strings.Contains(r.text[entry.KeySpan.End:entry.Value.Start], "\n")
	onLaterLine := syntax.Span.Start > entry.Value.Start+len(first)
	traits |= Interrupted.only(syntax.Cause == frontmatter.TextAfterQuote || syntax.Cause == frontmatter.CommentInText || onLaterLine)
	traits |= Unindented.only(syntax.Cause == frontmatter.NotKeyValue)
	if !onKeyLine {
		return traits
	}
	unquoted := strings.IndexByte(`"'`, first[0]) < 0
	beforeComment, _, _ := strings.Cut(first, " #")
	// One parser takes the brackets for the whole description, and so attempts no repair.
	readsAsList := first[0] == '[' && entry.Key == "description"
	indented := !slices.ContainsFunc(strings.Split(rest, "\n"), func(line string) bool { return line != "" && !strings.HasPrefix(line, "  ") })
	return traits | OneLine.only(!wrapped) |
		ColonAndSpace.only(unquoted && first[0] != '|' && first[0] != '>' && (strings.Contains(beforeComment, ": ") || strings.Contains(beforeComment, ":\t"))) |
		ColonAfterWordKey.only(unquoted && topLevel && !readsAsList && indented && strings.Contains(first, ":") && !strings.ContainsAny(r.text[entry.KeySpan.Start:entry.KeySpan.End], `-./$"'`)) |
		OpensWithSymbol.only(strings.IndexByte("[{@`", first[0]) >= 0) |
		OpensCollection.only(first[0] == '[' || first[0] == '{' || strings.HasPrefix(first, "- "))
}

func (r *reading) repeats(traits Trait) {
	// The YAML library finds nested repeats only in frontmatter that parses.
	seen := map[string]bool{}
	for _, entry := range r.front.Entries {
		if seen[entry.Key] {
			known := InKnownField.only(entry.Key == "name" || entry.Key == "description" || entry.Key == "metadata")
			r.add(DuplicateKey, traits|known, entry.KeySpan, diag.Quote(entry.Key)+" is given twice")
		}
		seen[entry.Key] = true
	}
	for _, repeat := range r.front.Repeats {
		if r.text[repeat.KeySpan.Start-1] != '\n' {
			r.add(DuplicateKey, traits, repeat.KeySpan, diag.Quote(repeat.Key)+" is given twice")
		}
	}
}

// isAmbiguous reports whether a scan of the lines would find another name or description than YAML does.
func (r *reading) isAmbiguous() bool {
	name := r.fields.Field("name")
	return name != nil && name.Value.Style == frontmatter.Quoted || r.linesWith("name") > 1 || r.linesWith("description") > 1
}

// linesWith counts the lines of the frontmatter that start with a key and a colon, at any indentation.
func (r *reading) linesWith(key string) (count int) {
	for line := range strings.Lines(r.text[r.front.YAML.Start:r.front.YAML.End]) {
		if rest, found := strings.CutPrefix(strings.TrimLeft(line, " \t"), key); found && strings.HasPrefix(rest, ":") {
			count++
		}
	}
	return count
}
