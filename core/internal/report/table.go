package report

import (
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// cell is text in a column, and how to paint it.
type cell struct {
	text  string
	paint func(string) string
}

// grid aligns rows of cells.
func grid(rows [][]cell) []string {
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, c := range row {
			widths[i] = max(widths[i], displayWidth(c.text))
		}
	}
	lines := make([]string, len(rows))
	for n, row := range rows {
		for i, c := range row {
			if c.paint == nil {
				lines[n] += c.text
			} else {
				lines[n] += c.paint(c.text)
			}
			lines[n] += strings.Repeat(" ", widths[i]-displayWidth(c.text)+2)
		}
		lines[n] = strings.TrimRight(lines[n], " ") + "\n"
	}
	return lines
}

// displayWidth is how many terminal cells text takes.
func displayWidth(text string) int {
	total := 0
	for _, r := range text {
		switch kind := width.LookupRune(r).Kind(); {
		case unicode.In(r, unicode.Mn, unicode.Cf):
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			total += 2
		default:
			total++
		}
	}
	return total
}
