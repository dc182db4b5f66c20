package core_test

import (
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/skillvet/skillvet/core"
)

func ExampleCheck() {
	files := fstest.MapFS{
		"pdf/SKILL.md": {Data: []byte("---\nname: pdf\ndescription: Fills in PDF forms.\n---\n" +
			"Read `references/form.md` first, then fill in each field in order.\n")},
		"pdf/references/forms.md": {Data: []byte("# Forms\n")},
	}
	report, err := core.Check(files, core.CheckOptions{})
	if err != nil {
		log.Fatal(err)
	}
	for _, f := range report.Findings {
		fmt.Printf("%s:%d: %s; %s\n", f.Path, f.Line, f.Message, f.Suggestion)
	}
	// Output: pdf/SKILL.md:5: "references/form.md" does not exist; did you mean references/forms.md?
}

func rulesOf(report *core.CheckReport) []string {
	var names []string
	for _, finding := range report.Findings {
		names = append(names, finding.Rule)
	}
	return names
}

func TestCheckTakesItsOptions(t *testing.T) {
	examples := os.DirFS("../testdata/examples")
	errorRules := []string{"invalid-yaml", "broken-link", "referenced-file"}
	for name, test := range map[string]struct {
		options core.CheckOptions
		passed  bool
		rules   []string
	}{
		"sound": {core.CheckOptions{Paths: []string{"./good/"}}, true, nil},
		"broken": {
			core.CheckOptions{Paths: []string{"broken"}}, false, append(slices.Clone(errorRules), "broken-anchor"),
		},
		"warning only": {core.CheckOptions{Paths: []string{"broken"}, Ignore: errorRules}, true, []string{"broken-anchor"}},
		"strict": {
			core.CheckOptions{Paths: []string{"broken"}, Ignore: errorRules, Strict: true}, false, []string{"broken-anchor"},
		},
	} {
		report, err := core.Check(examples, test.options)
		if err != nil {
			t.Fatal(err)
		}
		if report.Skills != 1 || report.Passed != test.passed || !slices.Equal(rulesOf(report), test.rules) {
			t.Errorf("%s: got %+v", name, report)
		}
	}
}

func TestCheckSkipsWhatNeedsModes(t *testing.T) {
	files := fstest.MapFS{
		"a/SKILL.md": {
			Data: []byte("---\nname: a\ndescription: Counts.\n---\n" +
				"Run `./count.sh` on the file that the user names, and report.\n"),
		},
		"a/count.sh": {Data: []byte("#!/bin/sh\n"), Mode: 0o644},
	}
	if report, _ := core.Check(files, core.CheckOptions{}); len(report.Findings) != 0 || len(report.Skipped) != 1 {
		t.Errorf("without modes: %+v", report)
	}
	if report, _ := core.Check(files, core.CheckOptions{RealModes: true}); !slices.Equal(rulesOf(report),
		[]string{"script-not-executable"}) {
		t.Errorf("with modes: %+v", report)
	}
}

func TestCheckRefusesWhatItCannotRun(t *testing.T) {
	if _, err := core.Check(fstest.MapFS{}, core.CheckOptions{Paths: []string{"absent"}}); !errors.Is(err,
		fs.ErrNotExist) {
		t.Errorf("a missing path gave %v", err)
	}
	if _, err := core.Check(fstest.MapFS{}, core.CheckOptions{Presets: []string{"absent"}}); err == nil {
		t.Error("an unknown preset was accepted")
	}
}

func TestASkillWithEndlessFindingsIsCutShort(t *testing.T) {
	const files, linksInEach, limit = 50, 500, 20_000
	tree := fstest.MapFS{
		"a/SKILL.md": {
			Data: []byte("---\nname: a\ndescription: Links.\n---\n" +
				"Read each of the notes in this folder, and follow their links.\n"),
		},
	}
	for i := range files {
		var links strings.Builder
		for j := range linksInEach {
			fmt.Fprintf(&links, "[a](gone-%d.md)\n", j)
		}
		tree[fmt.Sprintf("a/%d.md", i)] = &fstest.MapFile{Data: []byte(links.String())}
	}
	report, err := core.Check(tree, core.CheckOptions{})
	if err != nil {
		t.Fatal(err)
	}
	places := 0
	for _, finding := range report.Findings {
		places += 1 + len(report.Related[finding.Fingerprint])
	}
	if rules := rulesOf(report); report.Passed || places != limit+1 || !slices.Contains(rules, "limit-exceeded") {
		t.Errorf("passed: %v, with %d places", report.Passed, places)
	}
}
