package loading

import (
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/frontmatter"
)

// freeText are the keys whose value is text even when it opens like a list or a map.
var freeText = []string{
	"description", "when_to_use", "argument-hint", "compatibility", "short-description", "summary", "title",
}

// quoteBroken returns the fix for a value that YAML refuses, or nil when quotes might hide another
// mistake, such as a list that is not closed.
func quoteBroken(text string, syntax frontmatter.SyntaxError) *diag.Fix {
	entry := syntax.Holder
	switch syntax.Cause {
	case frontmatter.UnquotedColon, frontmatter.LeadingSymbol, frontmatter.TextAfterQuote, frontmatter.CommentInText:
	case frontmatter.Other:
		// Below its key, a value that fails for no known cause may be a map gone wrong.
		if !slices.Contains(freeText, entry.Key) || strings.Contains(text[entry.KeySpan.End:entry.Value.Start], "\n") {
			return nil
		}
	default:
		return nil
	}
	value := text[entry.Value.Start:entry.Value.End]
	opensCollection := strings.HasPrefix(value, "[") || strings.HasPrefix(value, "{") || strings.HasPrefix(value, "- ")
	if !accepts(entry.Key, frontmatter.String) || swallowsKey(value) ||
		!slices.Contains(freeText, entry.Key) && (opensCollection || syntax.Cause == frontmatter.TextAfterQuote ||
			strings.Contains(value, "\n")) {
		return nil
	}
	return entry.Quote(text)
}

// swallowsKey reports whether a wrapped value takes in a line that may be a key, indented by mistake.
func swallowsKey(value string) bool {
	_, rest, _ := strings.Cut(value, "\n")
	for line := range strings.Lines(rest) {
		key, _, isPair := strings.Cut(strings.TrimSpace(line), ":")
		if isPair && (slices.Contains(knownKeys, key) || key == "version" || key == "author" || key == "tags") {
			return true
		}
	}
	return false
}

// quoteMistyped returns the fix for text that YAML reads as another type, or nil for what may be a
// real list or map.
func quoteMistyped(text string, field *frontmatter.Field) *diag.Fix {
	switch value := field.Value; {
	case value.Kind < frontmatter.List:
	case !slices.Contains(freeText, field.Key):
		return nil
	case value.Style == frontmatter.Flow && !slices.ContainsFunc(value.Items, isQuoted) &&
		!strings.Contains(text[value.Span.Start:value.Span.End], "\n"):
	// A sentence with a colon, on the line below its key.
	case value.Style == frontmatter.Plain && len(value.Fields) > 0 && strings.Contains(value.Fields[0].Key, " "):
	default:
		return nil
	}
	return field.Entry().Quote(text)
}

func isQuoted(value frontmatter.Value) bool { return value.Style == frontmatter.Quoted }
