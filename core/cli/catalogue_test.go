package cli_test

import (
	"encoding/json"
	"flag"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/skillvet/skillvet/core/cli"
	"github.com/skillvet/skillvet/core/internal/lint"
	"github.com/skillvet/skillvet/core/internal/memfs"
	"github.com/skillvet/skillvet/core/internal/rules"
)

var update = flag.Bool("update", false, "rewrite the generated pages under docs/")

// runOn runs a command line on an example's files, and returns what it printed.
func runOn(t *testing.T, example lint.Example, args ...string) string {
	t.Helper()
	files := memfs.New()
	for name, text := range example.Files {
		mode := fs.FileMode(0o644)
		if slices.Contains(example.Executable, name) {
			mode = 0o755
		}
		if err := files.Add(name, mode, []byte(text)); err != nil {
			t.Fatal(err)
		}
	}
	for name, target := range example.Links {
		if err := files.Add(name, fs.ModeSymlink, []byte(target)); err != nil {
			t.Fatal(err)
		}
	}
	var stdout, stderr strings.Builder
	system := cli.System{
		FS: files, Dir: ".", Stdout: &stdout, Stderr: &stderr, Chmod: func(string, fs.FileMode) error { return nil },
	}
	if status := cli.Run(args, system); status > 1 {
		t.Fatalf("exit status %d: %s", status, &stderr)
	}
	return stdout.String()
}

// reported returns the rules that fired on an example, and those that had to be skipped.
func reported(t *testing.T, example lint.Example) (fired, skipped []string) {
	t.Helper()
	var result struct {
		Findings, Skipped []struct{ Rule, Severity string }
	}
	if err := json.Unmarshal([]byte(runOn(t, example,
		append([]string{"check", "--format", "json"}, example.Flags...)...)), &result); err != nil {
		t.Fatal(err)
	}
	for _, finding := range result.Findings {
		fired = append(fired, finding.Rule)
	}
	for _, entry := range result.Skipped {
		skipped = append(skipped, entry.Rule)
	}
	return fired, skipped
}

func TestExamplesShowTheirRule(t *testing.T) {
	for _, rule := range rules.All() {
		t.Run(rule.Name, func(t *testing.T) {
			if rule.Summary == "" || rule.Why == "" || len(rule.Good.Files) == 0 {
				t.Error("the rule lacks a summary, a reason or a good example")
			}
			// An example is only files, so a rule that reads git history can only say that it cannot.
			if fired, skipped := reported(t, rule.Bad); !slices.Contains(fired, rule.Name) &&
				!slices.Contains(skipped, rule.Name) {
				t.Errorf("the bad example gave %v", fired)
			}
			if fired, _ := reported(t, rule.Good); slices.Contains(fired, rule.Name) {
				t.Errorf("the good example gave %v", fired)
			}
		})
	}
}

// checkGenerated compares a page of the manual with what generates it.
func checkGenerated(t *testing.T, page, want string) {
	t.Helper()
	file := "../../docs/" + page
	if *update {
		if err := os.WriteFile(file, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := os.ReadFile(file); err != nil || string(got) != want {
		t.Errorf(`docs/%s is stale; run "go test ./core/cli -update"`, page)
	}
}

func TestRuleReferenceIsCurrent(t *testing.T) {
	checkGenerated(t, "rules.md", runOn(t, lint.Example{}, "rules", "--format", "markdown"))
}
