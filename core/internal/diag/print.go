package diag

import (
	"errors"
	"io/fs"
	"strconv"
	"strings"
	"unicode/utf8"
)

// maxQuoted keeps a message readable on one or two terminal lines, in code points.
const maxQuoted = 120

// Unsafe reports whether a character could move, reorder or hide printed text.
func Unsafe(r rune) bool {
	return r < 0x20 || 0x7F <= r && r <= 0x9F || // C0, delete and C1
		0x2028 <= r && r <= 0x202E || // line separators and bidirectional overrides
		0x2066 <= r && r <= 0x2069 || // bidirectional isolates
		0xE0000 <= r && r <= 0xE007F // tags, which would pass hidden text on to an agent
}

// Safe replaces every [Unsafe] character with "?".
func Safe(text string) string {
	return strings.Map(func(r rune) rune {
		if Unsafe(r) {
			return '?'
		}
		return r
	}, text)
}

// Quote puts a value in double quotes for a message, shortening a long one.
func Quote(value string) string { return `"` + Shorten(value, maxQuoted) + `"` }

// Shorten cuts text to at most limit code points, and marks the cut.
func Shorten(text string, limit int) string {
	end := 0
	for range limit {
		_, size := utf8.DecodeRuneInString(text[end:])
		end += size
	}
	if end == len(text) {
		return text
	}
	return text[:end] + "…"
}

// Count writes a number and its noun: "1 skill", "2 skills".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

// Cause words an error from a file system the same way on every target, without the path.
func Cause(err error) string {
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return "no such file or folder"
	case errors.Is(err, fs.ErrPermission):
		return "permission denied"
	}
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return strings.ToLower(pathError.Err.Error())
	}
	return err.Error()
}

// LimitError says that an input is past one of the stated limits. Its text names the limit.
type LimitError string

func (e LimitError) Error() string { return string(e) }
