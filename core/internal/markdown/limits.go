package markdown

import (
	"fmt"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
)

// maxNesting bounds quotes and lists inside one another. The parser recurses on them, and some
// 9,000 levels overflow the stack of the js build.
const maxNesting = 100

func checkLimits(text string) error {
	for line := range strings.Lines(text) {
		if len(line) > maxNesting && nesting(line) > maxNesting {
			return diag.LimitError(fmt.Sprintf("quotes and lists nest deeper than the limit of %d", maxNesting))
		}
	}
	return nil
}

// nesting counts the quote and list markers that open a line.
func nesting(line string) int {
	depth := 0
	for i := 0; i < len(line); i++ {
		switch c := line[i]; {
		case c == '>', strings.IndexByte("-+*.)", c) >= 0 && i+1 < len(line) && (line[i+1] == ' ' || line[i+1] == '\t'):
			depth++
		case c != ' ' && c != '\t' && (c < '0' || c > '9'):
			return depth
		}
	}
	return depth
}
