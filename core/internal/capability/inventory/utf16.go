package inventory

import (
	"strings"

	"golang.org/x/text/encoding/unicode"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// textOf returns a file's text, also if it is saved as UTF-16, or nil.
func textOf(file *unit.File) *diag.Source {
	if source := file.Text(); source != nil {
		return source
	}
	raw, err := file.Raw()
	if err != nil {
		return nil
	}
	text, err := unicode.UTF16(unicode.LittleEndian, unicode.ExpectBOM).NewDecoder().String(raw)
	if err != nil || strings.ContainsAny(text, "\x00\uFFFD") {
		return nil
	}
	return diag.NewSource(text)
}
