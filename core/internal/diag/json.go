package diag

import (
	"fmt"
	"strings"
	"unicode/utf16"
)

// EscapeJSON escapes the [Unsafe] characters that an encoder leaves in JSON.
func EscapeJSON(encoded string) string {
	needsEscape := func(r rune) bool { return r > '~' && Unsafe(r) }
	if !strings.ContainsFunc(encoded, needsEscape) {
		return encoded
	}
	var escaped strings.Builder
	for _, r := range encoded {
		if !needsEscape(r) {
			escaped.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&escaped, `\u%04x`, unit)
		}
	}
	return escaped.String()
}
