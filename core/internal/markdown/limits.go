package markdown

import (
	"fmt"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
)

// The largest real file seen has 17,000 lines and 2,000 brackets.
const (
	// maxNesting bounds quotes and lists inside one another. The parser recurses on them, and some
	// 9,000 levels overflow the stack of the js build.
	maxNesting = 100
	// maxListIndent is that depth for lists that nest by indentation, in columns.
	maxListIndent = 4 * maxNesting
	// maxLines and maxMarkers bound memory: the parser takes about 1 KB for each.
	maxLines, maxMarkers = 100_000, 100_000
	// maxBrackets bounds time: the parser is quadratic in link definitions and in "![[]()".
	maxBrackets = 20_000
)

func checkLimits(text string) error {
	// Most files are too short to need counting.
	if len(text) > min(maxLines, maxBrackets) {
		if count := strings.Count(text, "\n"); count > maxLines {
			return diag.LimitError(fmt.Sprintf("file has %d lines; the limit is %d", count, maxLines))
		}
		if count := strings.Count(text, "["); count > maxBrackets {
			return diag.LimitError(fmt.Sprintf(`file has %d "[" characters; the limit is %d`, count, maxBrackets))
		}
	}
	total := 0
	for line := range strings.Lines(text) {
		markers, lastColumn := openingMarkers(line)
		if markers > maxNesting || lastColumn > maxListIndent {
			return diag.LimitError(fmt.Sprintf("quotes and lists nest deeper than the limit of %d", maxNesting))
		}
		total += markers
	}
	if total > maxMarkers {
		return diag.LimitError(fmt.Sprintf("file has %d list and quote markers; the limit is %d", total, maxMarkers))
	}
	return nil
}

// openingMarkers counts the quote and list markers that open a line, and gives the column of the last.
func openingMarkers(line string) (count, lastColumn int) {
	const tabWidth = 4
	for i, column := 0, 0; i < len(line); i, column = i+1, column+1 {
		switch c := line[i]; c {
		case '\t':
			column += tabWidth - 1
		case ' ', '0', '1', '2', '3', '4', '5', '6', '7', '8', '9':
		case '>', '-', '+', '*', '.', ')':
			if c != '>' && i+1 < len(line) && line[i+1] > ' ' {
				return count, lastColumn
			}
			count, lastColumn = count+1, column
		default:
			return count, lastColumn
		}
	}
	return count, lastColumn
}
