package report

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/lint"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// ExampleDoc is a [lint.Example] with no nil lists.
type ExampleDoc struct {
	Files      map[string]string `json:"files"`
	Executable []string          `json:"executable"`
	Flags      []string          `json:"flags"`
	Links      map[string]string `json:"links,omitempty"`
}

func (e ExampleDoc) using() string {
	if len(e.Flags) == 0 {
		return ""
	}
	return ", with " + strings.Join(e.Flags, " ")
}

// listing is each file's path, with its text indented below.
func (e ExampleDoc) listing() string {
	var out strings.Builder
	for _, name := range slices.Sorted(maps.Keys(e.Files)) {
		out.WriteString(name)
		if slices.Contains(e.Executable, name) {
			out.WriteString(" (executable)")
		}
		for line := range strings.Lines(visible(e.Files[name])) {
			out.WriteString("\n  " + strings.TrimSuffix(line, "\n"))
		}
		out.WriteString("\n")
	}
	for _, name := range slices.Sorted(maps.Keys(e.Links)) {
		out.WriteString(name + " (a symlink to " + e.Links[name] + ")\n")
	}
	return out.String()
}

// correction is a diff of two examples, without the unchanged lines that all examples have.
func correction(bad, good ExampleDoc) string {
	ordinary := strings.Split("---\nlicense: MIT\n"+lint.ExampleFrontmatter+lint.ExampleBody, "\n")
	if len(bad.Files) == 1 && len(good.Files) == 1 {
		ordinary = append(ordinary, lint.ExampleDir+unit.SkillFile)
	}
	before := bad.listing()
	whole, _ := udiff.ToUnifiedDiff("", "", before, udiff.Lines(before, good.listing()),
		len(before)) // The edits are of this text.
	var out strings.Builder
	for _, hunk := range whole.Hunks {
		for _, line := range hunk.Lines {
			if line.Kind != udiff.Equal || !slices.Contains(ordinary, strings.TrimSpace(line.Content)) {
				mark := [...]string{udiff.Delete: "- ", udiff.Insert: "+ ", udiff.Equal: "  "}[line.Kind]
				out.WriteString(strings.TrimRight(mark+line.Content, " \n") + "\n")
			}
		}
	}
	return out.String()
}

// visible spells out invisible characters, and shortens a run of equal lines.
func visible(text string) string {
	var out strings.Builder
	lines := slices.Collect(strings.Lines(text))
	for i := 0; i < len(lines); i++ {
		for at, r := range lines[i] {
			if r != '\n' && r != '\t' && diag.Unsafe(r) || string(r) == diag.BOM || lines[i][at:] == " \n" {
				fmt.Fprintf(&out, "<%U>", r)
			} else {
				out.WriteRune(r)
			}
		}
		repeats := 0
		for i+repeats+1 < len(lines) && lines[i+repeats+1] == lines[i] {
			repeats++
		}
		if repeats > 2 {
			fmt.Fprintf(&out, "(and %d more such lines)\n", repeats)
			i += repeats
		}
	}
	return out.String()
}
