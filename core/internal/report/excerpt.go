package report

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
)

// excerptColumns keeps a source line and its gutter within a 110-column terminal.
const excerptColumns = 100

func writeExcerpt(out *strings.Builder, finding *diag.Finding, style Style) {
	number := strconv.Itoa(finding.Line)
	gutter := strings.Repeat(" ", max(len(number), 4))
	if finding.Excerpt != (diag.Excerpt{}) {
		before, fault, after := window(finding.Excerpt)
		fmt.Fprintf(out, "%s %s%s%s\n", style.Dim(gutter[len(number):]+number+" |"), before, style.Bold(fault), after)
		fmt.Fprintf(out, "%s %s%s\n", style.Dim(gutter+" |"), strings.Repeat(" ", displayWidth(before)),
			style.Severity(finding.Severity, strings.Repeat("^", max(displayWidth(fault), 1))))
	}
	for _, note := range []string{finding.Reason, otherPlaces(finding)} {
		if note != "" {
			fmt.Fprintf(out, "%s %s\n", style.Dim(gutter+" ="), diag.Safe(note))
		}
	}
	if finding.Suggestion != "" {
		advice := style.Good(diag.Safe(finding.Suggestion))
		if finding.Fixable {
			advice += style.Dim(" (--fix does it)")
		}
		fmt.Fprintf(out, "%s %s\n", style.Dim(gutter+" ="), advice)
	}
	out.WriteByte('\n')
}

// window cuts a long line down to the fault and what fits around it.
func window(excerpt diag.Excerpt) (before, fault, after string) {
	printable := func(text string) []rune { return []rune(diag.Safe(strings.ReplaceAll(text, "\t", " "))) }
	left, middle, right := printable(excerpt.Before), printable(excerpt.Fault), printable(excerpt.After)
	const minContext = excerptColumns / 5
	if room := max(excerptColumns-len(middle)-min(len(right), minContext), minContext); len(left) > room {
		left = append([]rune("…"), left[len(left)-room:]...)
	}
	room := excerptColumns - len(left)
	if len(middle) > room {
		return string(left), diag.Shorten(string(middle), room), ""
	}
	return string(left), string(middle), strings.TrimRight(diag.Shorten(string(right), room-len(middle)), " ")
}
