package history

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/git"
	"github.com/skillvet/skillvet/core/internal/tree"
)

// maxFormerPaths bounds the places where an earlier version of a moved file is looked for.
const maxFormerPaths = 4

// ages compares each claim with its file as it was just before the break.
func (a *answerer) ages(questions []*Question) map[*Question]Age {
	type fileBefore struct {
		file string
		step int
	}
	var w wanted
	versions := map[fileBefore][]string{}
	for _, q := range questions {
		key := fileBefore{q.claim.File, q.change.Step}
		if versions[key] != nil {
			continue
		}
		for _, name := range a.formerPaths(tree.Rel(a.git.Dir, key.file), key.step) {
			version := git.FileAt(a.steps[key.step].Parent, name)
			versions[key] = append(versions[key], version)
			w.add(key.step, version)
		}
	}
	a.read(w)

	ages, lines := map[*Question]Age{}, map[string]map[string]bool{}
	for _, q := range questions {
		for i, version := range versions[fileBefore{q.claim.File, q.change.Step}] {
			text, existed := a.texts[version]
			if lines[version] == nil {
				lines[version] = lineSet(text)
			}
			if lines[version][q.claim.Line] {
				ages[q] = SameLine
			} else if strings.Contains(text, q.claim.Text) {
				ages[q] = max(ages[q], Reworded)
			}
			if existed && i == 0 {
				break // The file was where it is now.
			}
		}
	}
	return ages
}

func lineSet(text string) map[string]bool {
	lines := map[string]bool{}
	for line := range strings.Lines(text) {
		lines[squeeze(line)] = true
	}
	return lines
}

// formerPaths returns where a file may have been before a step: where it is, then the likeliest of
// the files with its name that were deleted since.
func (a *answerer) formerPaths(file string, step int) []string {
	var former []string
	for _, gone := range a.named(path.Base(file)).gone {
		if removal, removed := a.removal(tree.Rel(a.git.Dir, gone)); removed && removal.Step <= step {
			former = append(former, removal.Path)
		}
	}
	slices.SortFunc(former, func(x, y string) int {
		return cmp.Or(likeness(file, y)-likeness(file, x), cmp.Compare(x, y))
	})
	return append([]string{file}, former[:min(len(former), maxFormerPaths)]...)
}

// likeness counts the bytes that two paths share at their ends, which count double, and at their starts.
func likeness(x, y string) int {
	start, end, shortest := 0, 0, min(len(x), len(y))
	for end < shortest && x[len(x)-1-end] == y[len(y)-1-end] {
		end++
	}
	for start < shortest && x[start] == y[start] {
		start++
	}
	return 2*end + start
}
