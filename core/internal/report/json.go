package report

import (
	"encoding/json"
	"fmt"
	"strings"
	"unicode/utf16"

	"github.com/skillvet/skillvet/core/internal/diag"
)

// JSON renders a value, indented. Characters that could disturb a terminal are escaped, so a
// parser gets them back unchanged.
func JSON(value any) (string, error) {
	var encoded strings.Builder
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(value); err != nil {
		return "", err
	}
	needsEscape := func(r rune) bool { return r > '~' && diag.Unsafe(r) }
	if !strings.ContainsFunc(encoded.String(), needsEscape) {
		return encoded.String(), nil
	}
	var escaped strings.Builder
	for _, r := range encoded.String() {
		if !needsEscape(r) {
			escaped.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&escaped, `\u%04x`, unit)
		}
	}
	return escaped.String(), nil
}
