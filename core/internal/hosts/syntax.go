package hosts

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/frontmatter"
)

// syntax classifies what YAML refuses.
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
			fault, traits = TabIndent, InNestedKey.only(r.isTabbedMap(syntax))|ambiguous
		case frontmatter.ControlCharacter:
			fault, traits = ControlCharacter, traits|NULCharacter.only(r.text[syntax.Span.Start] == 0)
		default:
		}
		r.add(fault, traits|InFirstLine.only(syntax.Entry == nil), syntax.Span, syntax.Message)
		r.problems[len(r.problems)-1].Advice = syntax.Advice
	}
	r.repeats(ambiguous)
}

// isTabbedMap reports whether a tab stands before a key, with no line after it that spaces indent.
func (r *reading) isTabbedMap(syntax frontmatter.SyntaxError) bool {
	end := r.front.YAML.End
	if syntax.Entry != nil {
		end = max(syntax.Entry.Value.End, syntax.Span.End)
	}
	rest := strings.TrimLeft(r.text[syntax.Span.Start:end], " \t")
	key, _, isPair := strings.Cut(rest, ":")
	return isPair && !strings.ContainsAny(key, " \n") && !strings.Contains(rest, "\n ")
}

// toleratedErrors finds what YAML forbids and the library used here lets pass, as only some hosts do.
func (r *reading) toleratedErrors() {
	yaml := r.text[r.front.YAML.Start:r.front.YAML.End]
	if at := strings.IndexFunc(yaml, frontmatter.IsControl); at >= 0 && len(r.front.Errors) == 0 {
		character, size := utf8.DecodeRuneInString(yaml[at:])
		at += r.front.YAML.Start
		r.add(ControlCharacter, 0, diag.Span{Start: at, End: at + size},
			fmt.Sprintf("the frontmatter holds the control character %U", character))
	}
	for _, field := range r.fields.Fields {
		at := field.Value.Span.Start
		for line := range strings.Lines(r.text[at:field.Value.Span.End]) {
			if field.Value.Style == frontmatter.Quoted && at > field.Value.Span.Start &&
				strings.IndexByte(" \t\n", line[0]) < 0 {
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
	traits := TopLevel.only(topLevel) | InDescription.only(topLevel && entry.Key == "description") |
		InSummary.only(topLevel && (entry.Key == "summary" || entry.Key == "read_when"))
	first, rest, wrapped := strings.Cut(value, "\n")
	onKeyLine := value != "" && !strings.Contains(r.text[entry.KeySpan.End:entry.Value.Start], "\n")
	onLaterLine := syntax.Span.Start > entry.Value.Start+len(first)
	traits |= Interrupted.only(syntax.Cause == frontmatter.TextAfterQuote ||
		syntax.Cause == frontmatter.CommentInText || onLaterLine)
	traits |= Unindented.only(syntax.Cause == frontmatter.NotKeyValue)
	if !onKeyLine {
		return traits
	}
	unquoted := strings.IndexByte(`"'`, first[0]) < 0
	beforeComment, _, _ := strings.Cut(first, " #")
	// One parser takes the brackets for the whole description, and so attempts no repair.
	readsAsList := first[0] == '[' && entry.Key == "description"
	indented := !slices.ContainsFunc(strings.Split(rest, "\n"), func(line string) bool {
		return line != "" && !strings.HasPrefix(line, "  ")
	})
	return traits | OneLine.only(!wrapped) |
		ColonAndSpace.only(unquoted && first[0] != '|' && first[0] != '>' &&
			(strings.Contains(beforeComment, ": ") || strings.Contains(beforeComment, ":\t"))) |
		ColonAfterWordKey.only(unquoted && topLevel && !readsAsList && indented && strings.Contains(first, ":") &&
			!strings.ContainsAny(r.text[entry.KeySpan.Start:entry.KeySpan.End], `-./$"'`)) |
		OpensWithSymbol.only(strings.IndexByte("[{@`", first[0]) >= 0) |
		OpensWithIndicator.only(strings.IndexByte("*&!%|>", first[0]) >= 0) |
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
			known := InKnownField.only(repeat.Key == "short-description")
			r.add(DuplicateKey, traits|known, repeat.KeySpan, diag.Quote(repeat.Key)+" is given twice")
		}
	}
}

// isAmbiguous reports whether a scan of the lines would find another name or description than YAML does.
func (r *reading) isAmbiguous() bool {
	name := r.fields.Field("name")
	return name != nil && name.Value.Style == frontmatter.Quoted || r.linesWith("name") > 1 ||
		r.linesWith("description") > 1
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
