package loading

import (
	"cmp"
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
	if !accepts(entry.Key, frontmatter.String) ||
		!slices.Contains(freeText, entry.Key) && (opensCollection || syntax.Cause == frontmatter.TextAfterQuote ||
			strings.Contains(value, "\n")) {
		return nil
	}
	// Quotes would make a flag that is not understood look settled, or turn a comment into more tools.
	typed := entry.Typed(text)
	if entry.Key == "disable-model-invocation" || entry.Key == "user-invocable" ||
		strings.HasSuffix(entry.Key, "allowed-tools") && strings.Contains(text[typed.Start:typed.End], "#") {
		return nil
	}
	return quote(text, entry)
}

// quote is [frontmatter.Entry.Quote], unless the quotes might take in another key.
func quote(text string, entry *frontmatter.Entry) *diag.Fix {
	if swallowsKey(text[entry.Value.Start:entry.Value.End]) {
		return nil
	}
	return entry.Quote(text)
}

// swallowsKey reports whether a value takes in what may be a key: one indented by mistake, or one that
// has lost its line break.
func swallowsKey(value string) bool {
	for i, line := range strings.Split(value, "\n") {
		words := strings.Fields(line)
		for at, word := range words {
			key, _, isPair := strings.Cut(word, ":")
			if !isPair {
				continue
			}
			key = strings.Trim(key, `"'`)
			known := cmp.Or(intendedKey(key), key)
			isKnown := slices.Contains(knownKeys, known)
			if isKnown && strings.ContainsAny(known, "-_") || i > 0 && at == 0 && (isKnown && isDistinctive(known) ||
				slices.Contains(knownKeys, key) || looksLikeKey(key, words[1:])) {
				return true
			}
		}
	}
	return false
}

// looksLikeKey tells "version: 2" and "max_turns: 5" from "Triggers: totals", by the words that follow the colon.
func looksLikeKey(key string, value []string) bool {
	return key == "version" || key == "author" || key == "tags" || strings.Contains(key, "_") ||
		len(value) == 1 && (strings.EqualFold(value[0], "true") || strings.EqualFold(value[0], "false"))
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
	return quote(text, field.Entry())
}

func isQuoted(value frontmatter.Value) bool { return value.Style == frontmatter.Quoted }
