package fix

import (
	"errors"
	"io/fs"
	"testing"
	"testing/fstest"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/snapshot"
)

func draftOf(files fs.FS) *Draft { return NewDraft(snapshot.New(files, ".", true)) }

func edit(start, end int, text string) diag.Edit {
	return diag.Edit{Span: diag.Span{Start: start, End: end}, Text: text}
}

// findingsFor wraps fixes of the file "f", made for this text.
func findingsFor(raw string, fixes ...diag.Fix) (findings []diag.Finding) {
	for _, fix := range fixes {
		fix.File, fix.Checksum = "f", diag.NewSource(raw).Checksum()
		findings = append(findings, diag.Finding{Fix: &fix})
	}
	return findings
}

func edits(all ...diag.Edit) diag.Fix { return diag.Fix{Edits: all} }

func TestApply(t *testing.T) {
	for name, c := range map[string]struct {
		raw, want string
		fixes     []diag.Fix
		fixed     int
	}{
		"past a BOM and CRLF":  {"\uFEFFa\r\nb\r\nc", "\uFEFFa\r\nB\r\nc", []diag.Fix{edits(edit(2, 3, "B"))}, 1},
		"at the end of a line": {"a\r\nb\r\n", "a!\r\nb\r\n", []diag.Fix{edits(edit(1, 1, "!"))}, 1},
		"a whole line ending":  {"\r\n\na", "a", []diag.Fix{edits(edit(0, 2, ""))}, 1},
		"mixed endings are kept": {
			"a\nb\r\nc\r\r\n", "a\n\nb\r\n\r\nc\r\r\n", []diag.Fix{edits(edit(1, 1, "\n")), edits(edit(3, 3, "\n"))}, 2,
		},
		"after the last line":    {"a\r\nb", "a\r\nb\r\n", []diag.Fix{edits(edit(3, 3, "\n"))}, 1},
		"bytes that are no text": {"\xff a", "\xff b", []diag.Fix{edits(edit(2, 3, "b"))}, 1},
		"out of order":           {"a b", "A B", []diag.Fix{edits(edit(2, 3, "B")), edits(edit(0, 1, "A"))}, 2},
		"an overlap waits": {
			"a b c", `"a b c"`, []diag.Fix{edits(edit(0, 0, `"`), edit(5, 5, `"`)), edits(edit(2, 3, "B"))}, 1,
		},
		"all together": {
			"\uFEFFa\r\nb\r\n", "a\nB\n", []diag.Fix{{DropBOM: true}, {UnixLineEndings: true}, edits(edit(2, 3, "B"))}, 3,
		},
	} {
		draft := draftOf(fstest.MapFS{"f": {Data: []byte(c.raw)}})
		draft.Apply(findingsFor(c.raw, c.fixes...))
		if got, err := fs.ReadFile(draft.Fixed, "f"); err != nil || string(got) != c.want ||
			len(draft.Changes()[0].Fixed) != c.fixed {
			t.Errorf("%s: got %q, %v and %d fixed, want %q and %d", name, got, err,
				len(draft.Changes()[0].Fixed), c.want, c.fixed)
		}
	}
}

func TestWhoeverMayReadMayRun(t *testing.T) {
	draft := draftOf(fstest.MapFS{"f": {Mode: 0o640}})
	findings := findingsFor("", diag.Fix{Executable: true})
	first, second := draft.Apply(findings), draft.Apply(findings)
	if info, _ := draft.Fixed.Lstat("f"); info.Mode() != 0o750 || !first || second {
		t.Errorf("got mode %o, and changes %v then %v", info.Mode(), first, second)
	}
}

func TestAFileThatChangesIsLeftAlone(t *testing.T) {
	disk, findings := fstest.MapFS{"f": {Data: []byte("new")}}, findingsFor("the old text", edits(edit(8, 12, "x")))
	if draft := draftOf(disk); draft.Apply(findings) || !errors.Is(draft.Changes()[0].Err, ErrChanged) {
		t.Errorf("a change since the check gave %+v", draft.Changes()[0])
	}

	disk["f"].Data = []byte("the old text")
	draft := draftOf(disk)
	draft.Apply(findings)
	before := draft.Verify(draft.Changes()[0])
	disk["f"].Data = []byte("new")
	if after := draft.Verify(draft.Changes()[0]); before != nil || !errors.Is(after, ErrChanged) {
		t.Errorf("got %v before a change since the draft, and %v after", before, after)
	}
}
