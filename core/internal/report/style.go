// Package report renders results, one file for each format. Renderers build text and do no I/O.
package report

import "github.com/skillvet/skillvet/core/internal/diag"

// Style colours text for a terminal. The zero Style leaves it plain.
type Style struct{ Colour bool }

func (s Style) paint(code, text string) string {
	if !s.Colour || text == "" {
		return text
	}
	return "\x1b[" + code + "m" + text + "\x1b[0m"
}

// Bold is for the most important text.
func (s Style) Bold(text string) string { return s.paint("1", text) }

// Dim is for what is there only for reference.
func (s Style) Dim(text string) string { return s.paint("2", text) }

// Good is for what needs no attention.
func (s Style) Good(text string) string { return s.paint("32", text) }

// Severity paints text in the colour of a severity.
func (s Style) Severity(severity diag.Severity, text string) string {
	return s.paint([...]string{"2", "1;36", "1;33", "1;31"}[severity], text)
}
