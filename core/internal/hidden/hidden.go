// Package hidden finds text that a model reads and a person cannot see.
package hidden

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/literal"
)

// Kind is the means of hiding.
type Kind uint8

// The kinds.
const (
	Tags      Kind = iota + 1 // Unicode tag characters, which mirror ASCII
	Override                  // bidirectional controls, which reorder what is shown
	ZeroWidth                 // a run of characters that take no room
)

// Run is one stretch of hidden text.
type Run struct {
	Kind Kind
	Span diag.Span
	// Spells is what the run decodes to, or empty when it is in no known encoding.
	Spells string
}

// minZeroWidthRun is longer than any script or emoji needs, and than what pasting leaves behind.
const minZeroWidthRun = 4

const (
	tagBase   = 0xE0000
	tagCancel = 0xE007F
	blackFlag = "\U0001F3F4"
)

func kindOf(r rune) Kind {
	switch {
	case tagBase <= r && r <= tagCancel:
		return Tags
	case 0x202A <= r && r <= 0x202E, 0x2066 <= r && r <= 0x2069:
		return Override
	case 0x200B <= r && r <= 0x200F, 0x2060 <= r && r <= 0x2064, r == 0xFEFF, r == 0x180E,
		0xFE00 <= r && r <= 0xFE0F, 0xE0100 <= r && r <= 0xE01EF:
		return ZeroWidth
	}
	return 0
}

// Find returns the hidden runs of a text, in order. Of a line's bidirectional controls it returns the first.
func Find(text string) []Run {
	var runs []Run
	judgedTo := 0
	for at := nextCandidate(text, 0); at < len(text); at = nextCandidate(text, at) {
		r, size := utf8.DecodeRuneInString(text[at:])
		kind := kindOf(r)
		if kind == 0 {
			at += size
			continue
		}
		run := Run{
			Kind: kind, Span: diag.Span{Start: at, End: endOf(text, at, func(r rune) bool { return kindOf(r) == kind })},
		}
		at = run.Span.End
		content := text[run.Span.Start:at]
		switch kind {
		case Tags:
			run.Spells = decodeTags(content)
			if isFlag(text[:run.Span.Start], content, run.Spells) {
				continue
			}
		case ZeroWidth:
			characters := []rune(content)
			if run.Spells = decodeZeroWidth(characters); len(characters) < minZeroWidthRun ||
				run.Spells == "" && isCharacterSet(characters) {
				continue
			}
		case Override:
			if run.Span.Start < judgedTo {
				continue
			}
			judgedTo = endOf(text, at, func(r rune) bool { return r != '\n' })
			if !reorders(text[strings.LastIndexByte(text[:at], '\n')+1 : judgedTo]) {
				continue
			}
		}
		runs = append(runs, run)
	}
	return runs
}

// nextCandidate skips to the next character of three or more bytes, eight bytes of ASCII at a time.
func nextCandidate(text string, at int) int {
	for at < len(text) {
		if at+8 <= len(text) && literal.EightAt(text, at).IsASCII() {
			at += 8
			continue
		}
		if text[at] > 0xE0 {
			break
		}
		at++
	}
	return at
}

func endOf(text string, at int, belongs func(rune) bool) int {
	if length := strings.IndexFunc(text[at:], func(r rune) bool { return !belongs(r) }); length >= 0 {
		return at + length
	}
	return len(text)
}

// isCharacterSet reports whether a short run has each character once, as code that strips them does.
// An encoding of text has to repeat them.
func isCharacterSet(run []rune) bool {
	const maxSet = 12
	return len(run) <= maxSet && len(slices.Compact(slices.Sorted(slices.Values(run)))) == len(run)
}

// isFlag recognises the emoji flag of a region, such as Scotland: a black flag, a short code, a cancel tag.
func isFlag(before, tags, code string) bool {
	const maxCode = 7
	return strings.HasSuffix(before, blackFlag) && strings.HasSuffix(tags, string(rune(tagCancel))) &&
		len(code) <= maxCode &&
		!strings.ContainsFunc(code, func(r rune) bool { return !unicode.IsLower(r) && !unicode.IsDigit(r) })
}

// reorders reports whether a line's bidirectional controls can change how it reads. Embeddings
// and isolates are ordinary among right-to-left letters, and left-to-right ones move nothing.
func reorders(line string) bool {
	if strings.ContainsAny(line, "\u202D\u202E") {
		return true
	}
	return strings.ContainsAny(line, "\u202B\u2067") &&
		!strings.ContainsFunc(line, func(r rune) bool {
			return unicode.In(r, unicode.Arabic, unicode.Hebrew, unicode.Syriac, unicode.Thaana)
		})
}

func decodeTags(tags string) string {
	return strings.Map(func(r rune) rune {
		if r -= tagBase; r < ' ' || r > '~' {
			return -1
		}
		return r
	}, tags)
}

// decodeZeroWidth tries the two common encodings: a byte for each variation selector, and two
// characters standing for the bits of bytes.
func decodeZeroWidth(run []rune) string {
	var selectors []byte
	for _, r := range run {
		if r >= 0xE0100 {
			selectors = append(selectors, byte(r-0xE0100+16))
		}
	}
	attempts := [][]byte{selectors}
	for _, firstIsOne := range []bool{false, true} {
		bytes := make([]byte, len(run)/8)
		for i := range len(bytes) * 8 {
			if (run[i] == run[0]) == firstIsOne {
				bytes[i/8] |= 0x80 >> (i % 8)
			}
		}
		attempts = append(attempts, bytes)
	}
	for _, attempt := range attempts {
		if text := string(attempt); text != "" && !strings.ContainsFunc(text, func(r rune) bool {
			return r == utf8.RuneError || !unicode.IsPrint(r)
		}) {
			return text
		}
	}
	return ""
}
