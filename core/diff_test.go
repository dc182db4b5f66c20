package core_test

import (
	"fmt"
	"log"
	"os"
	"testing"
	"testing/fstest"

	"github.com/skillvet/skillvet/core"
)

func ExampleDiff() {
	audited, today := os.DirFS("../testdata/examples/drift/v1"), os.DirFS("../testdata/examples/drift/v5")
	report, err := core.Diff(audited, today, core.DiffOptions{})
	if err != nil {
		log.Fatal(err)
	}
	for _, skill := range report.Skills {
		fmt.Println(skill.Name, skill.Verdict, skill.Score, skill.Gained)
		for _, reason := range skill.Reasons[:2] {
			fmt.Printf("%s:%d: %s\n", reason.Path, reason.Line, reason.Message)
		}
	}
	// Output:
	// text-cleaner YES 80 [network]
	// text-cleaner/scripts/clean.py:15: gained network: schemas.example.net, words.example.com
	// text-cleaner/scripts/clean.py:15: lost a guard: a size check
}

func TestDiffThreshold(t *testing.T) {
	version := func(code string) fstest.MapFS {
		return fstest.MapFS{
			"SKILL.md": {Data: []byte("---\nname: a\ndescription: Tidies.\n---\n")}, "a.py": {Data: []byte(code)},
		}
	}
	before, after := version("import json\n"), version("import yaml\n")
	for threshold, want := range map[int]string{0: "WATCH", 2: "YES"} {
		if report, err := core.Diff(before, after, core.DiffOptions{Threshold: threshold}); err != nil ||
			report.Verdict != want {
			t.Errorf("threshold %d: got %+v, %v; want %s", threshold, report, err, want)
		}
	}
	if _, err := core.Diff(before, after, core.DiffOptions{Threshold: 101}); err == nil {
		t.Error("a threshold of 101 was accepted")
	}
}
