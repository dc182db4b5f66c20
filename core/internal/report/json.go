package report

import (
	"encoding/json"
	"strings"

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
	return diag.EscapeJSON(encoded.String()), nil
}
