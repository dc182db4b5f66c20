package report

import (
	"fmt"
	"io/fs"
	"strconv"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/fix"
	"github.com/skillvet/skillvet/core/internal/secret"
)

// maxPatchLines bounds the time and memory that comparing two versions takes.
const maxPatchLines = 100_000

// Patch renders a change to the file at a shown path, as git would. Secrets and characters that
// could disturb a terminal are masked, so "git apply" refuses a hunk that has any.
func Patch(shown string, change *fix.Change, style Style) string {
	from, to := patchName("a/"+shown), patchName("b/"+shown)
	header := fmt.Sprintf("diff --git %s %s\n", from, to)
	if gitMode(change.OldMode) != gitMode(change.NewMode) {
		header += fmt.Sprintf("old mode %s\nnew mode %s\n", gitMode(change.OldMode), gitMode(change.NewMode))
	}
	if lines := strings.Count(change.Old, "\n"); lines > maxPatchLines && change.New != change.Old {
		return header + fmt.Sprintf("not shown: the file has %d lines; the limit is %d\n", lines, maxPatchLines)
	}
	var out strings.Builder
	inHunks := false
	for line := range strings.Lines(header + udiff.Unified(from, to, secret.Redact(change.Old),
		secret.Redact(change.New))) {
		text := strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r")
		cells := strings.Split(text, "\t")
		for i := range cells {
			cells[i] = diag.Safe(cells[i])
		}
		inHunks = inHunks || line[0] == '@'
		out.WriteString(paintPatchLine(strings.Join(cells, "\t"), inHunks, style) + line[len(text):])
	}
	return out.String()
}

func paintPatchLine(line string, inHunks bool, style Style) string {
	switch {
	case !inHunks:
		return style.Bold(line)
	case strings.HasPrefix(line, "@"):
		return style.Dim(line)
	case strings.HasPrefix(line, "+"):
		return style.Good(line)
	case strings.HasPrefix(line, "-"):
		return style.Severity(diag.Error, line)
	}
	return line
}

func patchName(name string) string {
	if name = diag.Safe(name); strings.ContainsAny(name, ` "\`) {
		return `"` + strings.NewReplacer(`"`, `\"`, `\`, `\\`).Replace(name) + `"`
	}
	return name
}

// gitMode is all that git records of a file's mode.
func gitMode(mode fs.FileMode) string {
	if mode&0o100 != 0 {
		return "100755"
	}
	return "100644"
}

// Fixed lists what --fix put right, one finding a line.
func Fixed(change *fix.Change) string {
	var out strings.Builder
	for i := range change.Fixed {
		finding := &change.Fixed[i]
		out.WriteString(diag.Safe(finding.Path+":"+strconv.Itoa(finding.Line)+": fixed: "+finding.Message) + " [" +
			finding.Rule + "]\n  " + diag.Safe(change.Wrote[i]) + "\n")
	}
	return out.String()
}
