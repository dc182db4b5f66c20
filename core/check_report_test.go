package core_test

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/skillvet/skillvet/core"
	"github.com/skillvet/skillvet/core/cli"
)

// A program that was written against release 0.1.0 may use findings as keys.
var _ map[core.Finding]bool

func TestFindingsHoldWhatTheJSONDoes(t *testing.T) {
	files := os.DirFS("../testdata/examples")
	report, err := core.Check(files, core.CheckOptions{})
	if err != nil {
		t.Fatal(err)
	}
	var stdout strings.Builder
	cli.Run([]string{"check", "--format", "json"}, cli.System{FS: files, Dir: ".", Stdout: &stdout, Stderr: &stdout})
	// Go matches keys to fields whatever their case, but not across an underscore.
	text := strings.NewReplacer(`"end_`, `"end`, `"start_`, `"start`).Replace(stdout.String())
	var printed struct{ Findings []json.RawMessage }
	if err := json.Unmarshal([]byte(text), &printed); err != nil || len(printed.Findings) != len(report.Findings) {
		t.Fatalf("got %d findings, and in JSON %d, %v", len(report.Findings), len(printed.Findings), err)
	}
	for i, finding := range report.Findings {
		var want struct {
			core.Finding
			Edits   []core.Edit
			Related []core.Place
		}
		decoder := json.NewDecoder(strings.NewReader(string(printed.Findings[i])))
		decoder.DisallowUnknownFields()
		if err := decoder.Decode(&want); err != nil || finding != want.Finding ||
			!slices.Equal(report.Edits[finding.Fingerprint], want.Edits) ||
			!slices.Equal(report.Related[finding.Fingerprint], want.Related) {
			t.Errorf("got %+v, want %+v (%v)", finding, want, err)
		}
	}
}

func TestEditsApplyToTheFileAsStored(t *testing.T) {
	const body = "---\r\nTotal each region of the export, and show the result as a table.\r\n"
	stored := "\uFEFF---\r\nname: a\r\ndescription: Été 😀. Use when: due.\r\n" + body
	report, err := core.Check(fstest.MapFS{"a/SKILL.md": {Data: []byte(stored)}}, core.CheckOptions{})
	if err != nil {
		t.Fatal(err)
	}
	for _, finding := range slices.Backward(report.Findings) {
		for _, edit := range slices.Backward(report.Edits[finding.Fingerprint]) {
			stored = stored[:edit.StartByte] + edit.Text + stored[edit.EndByte:]
		}
	}
	if want := "---\r\nname: a\r\ndescription: \"Été 😀. Use when: due.\"\r\n" + body; stored != want {
		t.Errorf("got %q, want %q", stored, want)
	}
	if want := map[string]int{"skill": 1}; !reflect.DeepEqual(report.Units, want) {
		t.Errorf("got units %v", report.Units)
	}
}

func TestCheckStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := core.CheckContext(ctx, os.DirFS("../testdata/examples"), core.CheckOptions{})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
