package capability

import (
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/unit"
)

// RemoteCodeIn returns the commands in a file that hand a download to an interpreter. Unlike
// [OfFile], it parses only what a search for a few words cannot rule out.
func RemoteCodeIn(file *unit.File, isMain bool) []Evidence {
	source := file.Text()
	if source == nil || !mayRunDownload(source.Text) {
		return nil
	}
	var report Report
	if file.IsMarkdown() {
		report = scanDocument(file, isMain, mayRunDownload).report(file.Name, source)
	} else {
		report = ofText(file.Name, source)
	}
	return slices.DeleteFunc(report.Evidence, func(e Evidence) bool { return e.Detail != RemoteCode })
}

func mayRunDownload(text string) bool {
	if containsAny(text, "iex IEX xpression ]::Create") && containsAny(text, "irm iwr IRM IWR nvoke- ownloadString") {
		return true
	}
	if !containsAny(text, "curl wget") {
		return false
	}
	isSubstituted := containsAny(text, "(curl (wget `curl `wget") &&
		(containsAny(text, "eval <( <<<") || strings.Contains(text, `-c "`) || strings.Contains(text, `-e "`))
	return isSubstituted || containsAny(text, "&#124; &#x7 &vert;") || pipesToInterpreter(text)
}

// pipesToInterpreter reports whether a pipe is followed by an interpreter, or by what may start one.
func pipesToInterpreter(text string) bool {
	const longestProgram = 40
	for {
		_, rest, found := strings.Cut(text, "|")
		if !found {
			return false
		}
		text = strings.TrimLeft(rest, " \t\n\\&>({")
		word := text[:min(len(text), longestProgram)]
		if end := strings.IndexAny(word, " \n`;)<\\"); end >= 0 {
			word = word[:end]
		}
		program := programName(strings.Trim(word, `"',]`))
		_, isInterpreter := interpreterNamed(program)
		if isInterpreter || has(plainWrappers, program) || has("source timeout", program) || strings.ContainsAny(word, "=$") {
			return true
		}
	}
}
