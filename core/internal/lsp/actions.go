package lsp

import (
	"context"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/engine"
	"github.com/skillvet/skillvet/core/internal/fix"
	"github.com/skillvet/skillvet/core/internal/lint"
	"github.com/skillvet/skillvet/core/internal/rules"
	"github.com/skillvet/skillvet/core/internal/snapshot"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// actions offers the fixes and the silencing comments for a range, and one that fixes the whole file.
func (s *server) actions(d *document, params *documentParams) any {
	w, actions := d.workspace, []codeAction{}
	s.settleWhile(func() bool { return w.recheck != nil })
	wants := func(kind string) bool {
		return params.Context.Only == nil || slices.ContainsFunc(params.Context.Only, func(only string) bool {
			return strings.HasPrefix(kind+".", only+".")
		})
	}
	files, hasFix := s.snapshotFor(w), false
	read := &texts{files: files.Tree()}
	for i := range w.marks {
		m := &w.marks[i]
		if m.file != d.file {
			continue
		}
		hasFix = hasFix || m.finding.Fixable
		// Whole lines count, since a cursor is seldom on the very word.
		lines := textRange{position{Line: m.diagnostic.Range.Start.Line}, position{m.diagnostic.Range.End.Line, 1 << 30}}
		if wants(quickFix) && lines.touches(params.Range) {
			actions = slices.Concat(actions, s.fixOf(w, read, m), silencerOf(d, files, m))
		}
	}
	if hasFix && wants(fixAll) {
		actions = append(actions, s.fixAllOf(d, files)...)
	}
	return actions
}

func newAction(title, kind, uri string, edits ...textEdit) codeAction {
	action := codeAction{Title: title, Kind: kind}
	action.Edit.Changes = map[string][]textEdit{uri: edits}
	return action
}

// fixOf returns a finding's fix, if it is one that changes text which the editor shows.
func (s *server) fixOf(w *workspace, read *texts, m *mark) []codeAction {
	if len(m.finding.Edits) == 0 || m.finding.Fix.DropBOM {
		return nil
	}
	file := w.fileAt(m.finding.Edits[0].Path)
	var edits []textEdit
	for _, edit := range m.finding.Edits {
		edits = append(edits, textEdit{read.of(file).rangeOf(edit.Place), edit.Text})
	}
	action := newAction("Fix: "+diag.Safe(m.finding.Suggestion), quickFix, s.uriOf(w, file), edits...)
	action.Diagnostics, action.IsPreferred = []diagnostic{m.diagnostic}, true
	return []codeAction{action}
}

func silencerOf(d *document, files *snapshot.Snapshot, m *mark) []codeAction {
	rule, err := rules.Find(m.finding.Rule)
	if err != nil {
		return nil
	}
	file := unit.NewFile(unit.Spot{Tree: files.Tree(), Path: d.file, Repo: d.workspace.root}, "")
	comment, scope := lint.CommentToSilence(rule, file, m.finding.Place)
	if comment == nil {
		return nil
	}
	edit := comment.Replacements(file.Text())[0]
	action := newAction("Silence "+rule.Name+" "+scope, quickFix, d.uri, textEdit{d.text.rangeOf(edit.Place), edit.Text})
	action.Diagnostics = []diagnostic{m.diagnostic}
	return []codeAction{action}
}

// fixAllOf returns what --fix would do to one document.
func (s *server) fixAllOf(d *document, files *snapshot.Snapshot) []codeAction {
	ctx, draft, settings := context.Background(), fix.NewDraft(files), s.settingsFor(d.workspace, files, []string{d.file})
	outcome, err := engine.Check(ctx, files, settings)
	if err == nil {
		_, _, err = engine.Fix(ctx, draft, settings, outcome, func(latest *engine.Outcome) []diag.Finding {
			return slices.DeleteFunc(slices.Clone(latest.Unmerged), func(finding diag.Finding) bool {
				return finding.Fix == nil || finding.Fix.File != d.file
			})
		})
	}
	changes := draft.Changes()
	if err != nil || len(changes) == 0 {
		return nil
	}
	if fixed := strings.TrimPrefix(changes[0].New, diag.BOM); fixed != d.text.string {
		return []codeAction{newAction("Fix all that skillvet can", fixAll, d.uri, textEdit{d.text.whole(), fixed})}
	}
	return nil
}
