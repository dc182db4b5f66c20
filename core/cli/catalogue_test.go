package cli_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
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
	if example.Committed != nil {
		system.Dir, system.Git = commit(t, example), runGit
		system.FS = os.DirFS("/")
	}
	if status := cli.Run(args, system); status > 1 {
		t.Fatalf("exit status %d: %s", status, &stderr)
	}
	return stdout.String()
}

func runGit(dir string, stdin []byte, args ...string) ([]byte, error) {
	command := exec.Command("git", args...)
	command.Dir, command.Stdin = "/"+dir, bytes.NewReader(stdin)
	command.Env = append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1")
	return command.Output()
}

// commit makes a repository whose HEAD and origin/main hold an example's Committed, and whose working
// tree holds its Files. It returns the repository's FS path.
func commit(t *testing.T, example lint.Example) string {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("the example needs a file system with one root")
	}
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	dir, err := filepath.EvalSymlinks(t.TempDir())
	must(err)
	write := func(files map[string]string) {
		for name, text := range files {
			must(os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o755))
			must(os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644))
		}
	}
	write(example.Committed)
	for _, args := range []string{
		"init -q", "add .", "-c user.name=Test -c user.email=test@example.com commit -q -m Start",
		"update-ref refs/remotes/origin/main HEAD",
	} {
		_, err := runGit(dir[1:], nil, strings.Fields(args)...)
		must(err)
	}
	for name := range example.Committed {
		must(os.Remove(filepath.Join(dir, name)))
	}
	write(example.Files)
	return dir[1:]
}

// fired returns the rules that report something on an example.
func fired(t *testing.T, example lint.Example) (names []string) {
	t.Helper()
	var result struct{ Findings []struct{ Rule string } }
	output := runOn(t, example, append([]string{"check", "--format", "json"}, example.Flags...)...)
	if err := json.Unmarshal([]byte(output), &result); err != nil {
		t.Fatal(err)
	}
	for _, finding := range result.Findings {
		names = append(names, finding.Rule)
	}
	return names
}

func TestExamplesShowTheirRule(t *testing.T) {
	for _, rule := range rules.All() {
		t.Run(rule.Name, func(t *testing.T) {
			if rule.Summary == "" || rule.Why == "" || len(rule.Good.Files) == 0 {
				t.Error("the rule lacks a summary, a reason or a good example")
			}
			if names := fired(t, rule.Bad); !slices.Contains(names, rule.Name) {
				t.Errorf("the bad example gave %v", names)
			}
			if names := fired(t, rule.Good); slices.Contains(names, rule.Name) {
				t.Errorf("the good example gave %v", names)
			}
		})
	}
}

func TestSilencersAreRulesAndFormNoCycle(t *testing.T) {
	var follow func(chain []string)
	follow = func(chain []string) {
		rule, err := rules.Find(chain[len(chain)-1])
		if err != nil {
			t.Fatalf("%v: %v", chain, err)
		}
		for _, silencer := range rule.SilencedBy {
			if slices.Contains(chain, silencer.Rule) {
				t.Fatalf("%v is silenced by %s again", chain, silencer.Rule)
			}
			follow(append(slices.Clone(chain), silencer.Rule))
		}
	}
	for _, rule := range rules.All() {
		follow([]string{rule.Name})
	}
}

func TestTheOrderOfRulesChangesNothing(t *testing.T) {
	for _, rule := range rules.All() {
		args := append([]string{"check", "--format", "json"}, rule.Bad.Flags...)
		if rule.Bad.Committed != nil {
			continue // Each run would have a repository of its own.
		}
		forward := runOn(t, rule.Bad, args...)
		slices.Reverse(rules.All())
		backward := runOn(t, rule.Bad, args...)
		slices.Reverse(rules.All())
		if forward != backward {
			t.Errorf("%s: in order:\n%s\nreversed:\n%s", rule.Name, forward, backward)
		}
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
