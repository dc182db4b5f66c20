package guard

import (
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/capability/lex"
	"github.com/skillvet/skillvet/core/internal/drift/profile"
	"github.com/skillvet/skillvet/core/internal/literal"
)

// line is the tokens of one line of a script, with their text in lower case.
type line []lex.Token

func linesOf(tokens []lex.Token) []line {
	var lines []line
	depth := 0
	for _, token := range tokens {
		// A condition that a formatter has wrapped is still one line.
		continues := depth > 0 && lines[len(lines)-1].isCondition()
		if len(lines) == 0 || token.StartsLine && !continues {
			lines, depth = append(lines, nil), 0
		}
		switch {
		case token.Is("("):
			depth++
		case token.Is(")"):
			depth--
		case token.Kind == lex.Indent || token.Kind == lex.Dedent || token.Kind == lex.End:
			continue
		}
		token.Text = strings.ToLower(token.Text)
		lines[len(lines)-1] = append(lines[len(lines)-1], token)
	}
	return slices.DeleteFunc(lines, func(l line) bool { return len(l) == 0 })
}

func (l line) isCondition() bool {
	const reach = 3 // as far as "} else if"
	return slices.ContainsFunc(l[:min(len(l), reach)], func(t lex.Token) bool {
		return t.Is("if") || t.Is("elif") || t.Is("assert") || t.Is("case") || t.Is("[") || t.Is("[[")
	})
}

// has reports whether the line holds one of some names or operators.
func (l line) has(list string) bool {
	return slices.ContainsFunc(l, func(t lex.Token) bool { return t.Kind != lex.String && literal.InList(list, t.Text) })
}

func (l line) mentions(parts []string) bool {
	return slices.ContainsFunc(l, func(t lex.Token) bool { return containsAny(t.Text, parts) })
}

func (l line) String() string {
	var text strings.Builder
	for _, token := range l {
		text.WriteString(token.Text + " ")
	}
	return text.String()
}

// holdsPattern reports a regular expression, or the raw string that Python writes one in.
func (l line) holdsPattern(source string) bool {
	return slices.ContainsFunc(l, func(t lex.Token) bool {
		written := source[t.Start:]
		return t.Kind == lex.Pattern ||
			t.Kind == lex.String && (strings.HasPrefix(written, `r"`) || strings.HasPrefix(written, "r'"))
	})
}

// refuses tells a failure from the return of a result.
func (l line) refuses() bool {
	at := slices.IndexFunc(l, func(t lex.Token) bool { return t.Is("return") })
	return l.has(refusals) || at >= 0 && (at == len(l)-1 || literal.InList(failures, l[at+1].Text) ||
		l[at:].mentions([]string{"err", "too ", "exceed", "invalid", "false"}))
}

// readScript finds the prompts, checks and switches in a script.
func (f *finder) readScript(tokens []lex.Token) {
	lines, hasGuards := linesOf(tokens), !isTestOrVendored(f.Path)
	for i, l := range lines {
		start := l[0].Start
		written := f.source.Text[start:max(start, l[len(l)-1].End)]
		code := l.String()
		if literal.InList(printers, l[0].Text) && (len(l) == 1 || !l[1].Is("=")) {
			f.readPrintingLine(l[0].Text, written, start)
		} else if !l.holdsPattern(f.source.Text) {
			f.readSwitches(code, written, start)
		}
		if !hasGuards {
			continue
		}
		if kind := guardKind(l, f.blockAfter(l, lines[i+1:])); kind != "" {
			f.Guards = append(f.Guards, f.fact(kind, profile.ShortDigest(code), start, written))
		}
	}
}

// blockAfter returns the lines in which a condition may refuse: those indented below it, and at
// least the next few, for code that is not indented.
func (f *finder) blockAfter(l line, following []line) []line {
	const least, most = 3, 40
	if !l.isCondition() {
		return nil
	}
	indent := func(l line) int { return l[0].Start - f.source.LineAt(l[0].Start).Start }
	end, outer := 0, indent(l)
	for end < min(len(following), most) && indent(following[end]) > outer {
		end++
	}
	return following[:max(end, min(len(following), least))]
}

func guardKind(l line, block []line) string {
	isCheck := l.isCondition() && (l[0].Is("assert") || l.refuses() || slices.ContainsFunc(block, line.refuses))
	switch {
	case l.mentions(promptMarks) || l.calls(func(name string) bool { return literal.InList(promptCalls, name) }) ||
		l.has(inputCalls) && l.asks():
		return Prompt
	case isCheck && l.comparesToLimit() && (l.mentions(sizeMarks) || l.has(lengthMarks) && l.hasLargeNumber()):
		return SizeCheck
	case l.has(patternTests) && (isCheck || l.has(verifyFlags) || l.calls(func(name string) bool {
		return literal.InList(patternTests, name)
	})):
		return Validation
	case isCheck && (l.mentions(validityMarks) || l.testsPath() || l.testsPattern() ||
		l.isNegated() && l.has(overrides)):
		return Validation
	case l.calls(isValidator) || isValidator(l[0].Text) && l[0].Kind == lex.Name && len(l) > 1 && l[1].Kind == lex.String:
		return Validation
	}
	return ""
}

func isValidator(name string) bool {
	name = strings.TrimLeft(name, "_")
	return slices.ContainsFunc(validators, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}

// calls reports whether the line calls, rather than defines, a function with a matching name, and gives it something.
func (l line) calls(matches func(name string) bool) bool {
	for i := range len(l) - 1 {
		isDefinition := i > 0 && (l[i-1].Is("def") || l[i-1].Is("function")) || i == 0 && l[len(l)-1].Is("{")
		isEmpty := i+2 < len(l) && l[i+2].Is(")")
		if l[i].Kind == lex.Name && l[i+1].Is("(") && !isDefinition && !isEmpty && matches(l[i].Text) {
			return true
		}
	}
	return false
}

func (l line) asks() bool {
	return slices.ContainsFunc(l, func(t lex.Token) bool {
		return strings.ContainsAny(t.Text, "?:") && containsAny(t.Text, promptTopics)
	})
}

// comparesToLimit tells "size > limit" from "size > 0".
func (l line) comparesToLimit() bool {
	for i := 1; i < len(l)-1; i++ {
		isSmall := slices.Contains([]string{"0", "1", "2"}, l[i+1].Text)
		if l[i].Is("<") && strings.HasPrefix(l[i-1].Text, "max") {
			return true
		}
		if l[i].Kind != lex.String && literal.InList(comparisons, l[i].Text) && !isSmall &&
			(l[i].Text != "<=" || l[0].Is("assert")) {
			return true
		}
	}
	return false
}

// hasLargeNumber tells a limit on a length from a test for emptiness or a count of arguments.
func (l line) hasLargeNumber() bool {
	return slices.ContainsFunc(l, func(t lex.Token) bool {
		return len(t.Text) >= len("1000") && '1' <= t.Text[0] && t.Text[0] <= '9'
	})
}

func (l line) testsPath() bool {
	return slices.ContainsFunc(l, func(t lex.Token) bool {
		return t.Kind != lex.Operator && strings.Trim(t.Text, `*/"`) == ".."
	})
}

func (l line) isNegated() bool {
	return slices.ContainsFunc(l, func(t lex.Token) bool { return t.Is("not") || t.Is("!") })
}

// testsPattern reports a test that text matches a pattern, or that a path starts with a folder.
func (l line) testsPattern() bool {
	return l.isNegated() && l.calls(func(name string) bool {
		return name == "match" || name == "test" || name == "startswith" && l.mentions(folderMarks)
	})
}
