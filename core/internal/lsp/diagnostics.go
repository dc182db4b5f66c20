package lsp

import (
	"errors"
	"maps"
	"path"
	"slices"

	"github.com/skillvet/skillvet/core/internal/config"
	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

const ruleReference = "https://github.com/skillvet/skillvet/blob/main/docs/rules.md#"

// severities are the protocol's numbers for skillvet's.
var severities = [...]int{diag.Error: 1, diag.Warning: 2, diag.Info: 3}

// mark is a finding with its place in the editor.
type mark struct {
	file       string
	finding    diag.Finding
	diagnostic diagnostic
}

// fileAt turns a path as a check shows it into a real FS path.
func (w *workspace) fileAt(shown string) string { return path.Join(w.root, shown) }

// texts reads the files that findings point into, each once.
type texts struct {
	files *tree.Tree
	read  map[string]*text
}

func (t *texts) of(file string) *text {
	if t.read[file] == nil {
		// A finding about a folder, or a file that cannot be read, is at its start.
		stored := ""
		if source := unit.NewFile(unit.Spot{Tree: t.files, Path: file, Repo: "."}, "").Text(); source != nil {
			stored = source.Raw
		}
		// Findings come in the order of their files, so few are needed at a time.
		const maxFiles = 16
		if len(t.read) >= maxFiles || t.read == nil {
			t.read = map[string]*text{}
		}
		t.read[file] = newText(stored)
	}
	return t.read[file]
}

// rangeOf reads a file only if the place is not its very start.
func (t *texts) rangeOf(file string, place diag.Place) textRange {
	if place.EndLine == 1 && place.EndColumn == 1 {
		return textRange{}
	}
	return t.of(file).rangeOf(place)
}

// marksOf runs beside the server, so it reads only what a workspace never changes.
func marksOf(w *workspace, files *tree.Tree, findings []diag.Finding) []mark {
	marks, read := make([]mark, len(findings)), &texts{files: files}
	for i, finding := range findings {
		file := w.fileAt(finding.Path)
		d := diagnostic{
			Range: read.rangeOf(file, finding.Place), Severity: severities[finding.Severity],
			Code: finding.Rule, Source: "skillvet", Message: diag.Safe(finding.Message),
		}
		d.CodeDescription.Href = ruleReference + finding.Rule
		for _, note := range []string{finding.Reason, finding.Suggestion} {
			if note != "" {
				d.Message += "; " + diag.Safe(note)
			}
		}
		for _, place := range finding.Related {
			other := w.fileAt(place.Path)
			d.Related = append(d.Related, relatedInfo{location{w.uriOf(other), read.rangeOf(other, place)}, "also here"})
		}
		marks[i] = mark{file, finding, d}
	}
	return marks
}

// replaceMarks replaces the marks of the units that were checked, or with nil all of them.
func (w *workspace) replaceMarks(checked *unit.Found, marks []mark) {
	isChecked := map[[2]string]bool{}
	if checked != nil {
		for _, location := range checked.Units() {
			isChecked[[2]string{location.Kind.String(), location.Path()}] = true
		}
		// Only a scan knows of the folders that are not units.
		marks = slices.DeleteFunc(marks, func(m mark) bool { return !isChecked[[2]string{m.finding.Kind, m.finding.Unit}] })
	}
	touch := func(m *mark) {
		if !w.stale[m.file] {
			w.stale[m.file] = false
		}
	}
	w.marks = slices.DeleteFunc(w.marks, func(m mark) bool {
		isReplaced := checked == nil || isChecked[[2]string{m.finding.Kind, m.finding.Unit}]
		if isReplaced {
			touch(&m)
		}
		return isReplaced
	})
	for i := range marks {
		touch(&marks[i])
	}
	w.marks = append(w.marks, marks...)
}

// showFailure puts the reason why a workspace cannot be checked in place of its findings.
func (s *server) showFailure(w *workspace, err error) {
	var marks []mark
	if mistake, isInFile := errors.AsType[*config.LineError](err); isInFile {
		line := textRange{position{Line: mistake.Line - 1}, position{Line: mistake.Line}}
		marks = []mark{{file: w.fileAt(mistake.Path), diagnostic: diagnostic{
			Range: line, Severity: severities[diag.Error], Source: "skillvet", Message: diag.Safe(mistake.Err.Error()),
		}}}
	} else {
		s.notify("window/showMessage", object{"type": messageError, "message": "skillvet: " + diag.Safe(err.Error())})
	}
	w.replaceMarks(nil, marks)
}

// publish tells the editor of the files whose marks have changed.
func (s *server) publish(w *workspace) {
	if len(w.stale) == 0 {
		return
	}
	byFile := map[string][]diagnostic{}
	for i := range w.marks {
		if _, isStale := w.stale[w.marks[i].file]; isStale {
			byFile[w.marks[i].file] = append(byFile[w.marks[i].file], w.marks[i].diagnostic)
		}
	}
	for _, file := range slices.Sorted(maps.Keys(w.stale)) {
		params := publishParams{URI: s.uriOf(w, file), Diagnostics: append([]diagnostic{}, byFile[file]...)}
		d, now := s.documents[params.URI], ""
		if len(params.Diagnostics) > 0 {
			now = string(encode(params.Diagnostics))
		}
		if d != nil {
			params.Version = &d.version
		}
		if now != w.published[file] || w.stale[file] && (d != nil || now != "") {
			s.notify("textDocument/publishDiagnostics", params)
		}
		if w.published[file] = now; now == "" {
			delete(w.published, file)
		}
	}
	clear(w.stale)
}
