//go:build !wasm

package main

import (
	"bytes"
	"encoding/json"
	"path"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/skillvet/skillvet/core/cli"
)

const nearMiss = "near-miss"

// exitStatuses is what each command can exit with. Cobra's own commands need no scenario.
var exitStatuses = map[string][]int{
	"approve":      {0, 1, 2},
	"audit":        {0, 1, 2},
	"capabilities": {0, 2},
	"check":        {0, 1, 2},
	"completion":   {},
	"diff":         {0, 1, 2},
	"doctor":       {0, 1, 2},
	"help":         {},
	"hosts":        {0, 1, 2},
	"index":        {0, 2},
	"init":         {0, 2},
	"lineage":      {0, 1, 2},
	"lsp":          {0, 1, 2},
	"rules":        {0, 2},
	"verify":       {0, 1, 2},
}

func TestEveryRuleHasAScenario(t *testing.T) {
	var catalogue struct{ Rules []struct{ Name string } }
	must(t, json.Unmarshal(printed(t, "rules", "--format", "json"), &catalogue))
	if len(catalogue.Rules) == 0 {
		t.Fatal("the catalogue is empty")
	}
	for _, rule := range catalogue.Rules {
		scenario, err := txtar.ParseFile(filepath.Join(scenarioDir, "rule", rule.Name+".txtar"))
		if err != nil {
			t.Errorf("%s has no scenario: %v", rule.Name, err)
			continue
		}
		fires, staysQuiet := judge(comparedRuns(scenario), rule.Name)
		if !fires {
			t.Errorf("%s: no output that its scenario compares has a finding of the rule", rule.Name)
		}
		if !staysQuiet {
			t.Errorf("%s: its scenario compares no output in which a %s folder stays quiet", rule.Name, nearMiss)
		}
	}
}

func TestEveryExitStatusHasAScenario(t *testing.T) {
	// Completion lists a command and its summary on each line, then a directive.
	commands := regexp.MustCompile(`(?m)^(\S+)\t`).FindAllSubmatch(printed(t, "__complete", ""), -1)
	if len(commands) == 0 {
		t.Fatal("completion lists no commands")
	}
	for _, match := range commands {
		if _, known := exitStatuses[string(match[1])]; !known {
			t.Errorf("exitStatuses lacks the command %s", match[1])
		}
	}
	for _, target := range targets {
		asserted := assertedStatuses(t, target)
		for command, statuses := range exitStatuses {
			for _, status := range statuses {
				if line := "exits " + strconv.Itoa(status) + " skillvet " + command; !asserted[line] {
					t.Errorf("no scenario runs %q on %s", line, target.name)
				}
			}
		}
	}
}

func printed(t *testing.T, args ...string) []byte {
	t.Helper()
	var stdout, stderr bytes.Buffer
	if status := cli.Run(args, cli.System{FS: fstest.MapFS{}, Dir: ".", Stdout: &stdout, Stderr: &stderr}); status != 0 {
		t.Fatalf("skillvet %v exited with %d: %s", args, status, &stderr)
	}
	return stdout.Bytes()
}

// comparedRun is a run whose whole output a scenario compares with one of its files.
type comparedRun struct{ dir, command, output string }

func comparedRuns(scenario *txtar.Archive) (runs []comparedRun) {
	var run comparedRun
	for line := range strings.Lines(string(scenario.Comment)) {
		switch words := targets[0].wordsToRun(line); {
		case len(words) == 2 && words[0] == "cd":
			run.dir = path.Join(run.dir, words[1])
			if _, below, ok := strings.Cut(run.dir, "$WORK"); ok {
				run.dir = strings.TrimPrefix(below, "/")
			}
		case len(words) > 0 && words[0] == "exits":
			run.command = line
		case len(words) == 3 && strings.HasPrefix(words[0], "cmp") && words[1] == "stdout":
			for _, file := range scenario.Files {
				if file.Name == path.Join(run.dir, words[2]) || "$WORK/"+file.Name == words[2] {
					runs = append(runs, comparedRun{run.dir, run.command, string(file.Data)})
				}
			}
		}
	}
	return runs
}

// judge tells whether a rule fires in some run, and whether some run checks a near miss without it firing there.
func judge(runs []comparedRun, rule string) (fires, staysQuiet bool) {
	finding := regexp.MustCompile(`(?m)^(.*):\d+:\d+: (?:error|warning|info): .* \[` + rule + `\]$`)
	for _, run := range runs {
		quiet := strings.Contains(run.dir+run.command, nearMiss)
		for _, match := range finding.FindAllStringSubmatch(run.output, -1) {
			fires = true
			quiet = quiet && !strings.Contains(run.dir+match[1], nearMiss)
		}
		staysQuiet = staysQuiet || quiet
	}
	return fires, staysQuiet
}

// assertedStatuses returns the first four words of each `exits` line that runs on a target.
func assertedStatuses(t *testing.T, tg target) map[string]bool {
	t.Helper()
	asserted := map[string]bool{}
	for _, file := range scenarioFiles(t) {
		scenario, err := txtar.ParseFile(file)
		must(t, err)
		for line := range strings.Lines(string(scenario.Comment)) {
			words := tg.wordsToRun(line)
			if len(words) > 0 && (words[0] == "skip" || words[0] == "stop") {
				break
			}
			if len(words) >= 4 && words[0] == "exits" {
				asserted[strings.Join(words[:4], " ")] = true
			}
		}
	}
	return asserted
}

// wordsToRun returns a line without its conditions, or nothing if one fails. Conditions of
// testscript's own, such as [unix], are taken to hold.
func (tg target) wordsToRun(line string) []string {
	words := strings.Fields(line)
	for ; len(words) > 0 && strings.HasPrefix(words[0], "["); words = words[1:] {
		name, negated := strings.CutPrefix(strings.Trim(words[0], "[]"), "!")
		if holds, err := tg.condition(name); (holds || err != nil) == negated {
			return nil
		}
	}
	return words
}
