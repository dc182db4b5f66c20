// Package tomldoc decodes untrusted TOML within limits that keep the parser quick and its stack small.
package tomldoc

import (
	"errors"
	"fmt"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/skillvet/skillvet/core/internal/diag"
)

const (
	// maxBrackets bounds how deep the parser can recurse, which its own limit does too late for the
	// js build's stack. It leaves room for some 400 overrides in skillvet.toml.
	maxBrackets = 2000
	// maxKeys bounds the parser's time, which is quadratic in the keys of a table.
	maxKeys = 20_000
)

// Decode reads a text into a value. Past a limit, its error is a [diag.LimitError].
func Decode(text string, into any) error {
	if count := strings.Count(text, "[") + strings.Count(text, "{"); count > maxBrackets {
		return diag.LimitError(fmt.Sprintf("file has %d opening brackets; the limit is %d", count, maxBrackets))
	}
	if countKeys(text) > maxKeys {
		return diag.LimitError(fmt.Sprintf("file has more than the limit of %d keys", maxKeys))
	}
	return toml.Unmarshal([]byte(text), into)
}

// countKeys gives an upper bound. A run of equals signs, as in a comment's ruler, counts once.
func countKeys(text string) (count int) {
	for i := range len(text) {
		if text[i] == '=' && (i == 0 || text[i-1] != '=') {
			count++
		}
	}
	return count
}

// LineOf returns the line that an error of [Decode] is about, or 0 if it has none.
func LineOf(err error) (line int) {
	if positioned, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ = positioned.Position()
	}
	return line
}
