// Package setup words the files with which a repository starts to use skillvet.
package setup

import (
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/hosts"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// The files, from the repository's root.
const (
	BaselineFile  = "skillvet-baseline.json"
	WorkflowFile  = ".github/workflows/skillvet.yml"
	PreCommitFile = ".pre-commit-config.yaml"
)

const repository = "https://github.com/skillvet/skillvet"

// hostSigns are the files that a project or a plugin has for one host alone.
var hostSigns = map[string][]string{
	hosts.ClaudeCode: {".claude-plugin", ".claude", "CLAUDE.md"},
	hosts.Codex:      {".codex-plugin", ".codex"},
	"gemini":         {"gemini-extension.json", ".gemini", "GEMINI.md"},
	"copilot":        {".github/plugin", ".github/copilot-instructions.md"},
	"cursor":         {".cursor-plugin", ".cursor"},
	hosts.OpenCode:   {".opencode", "opencode.json"},
	"openclaw":       {"openclaw.plugin.json"},
}

// Hosts returns the hosts that a repository shows signs of, in the order of the profiles.
func Hosts(t *tree.Tree, root string, found *unit.Found) (names []string) {
	folders, hasSkills := []string{root}, map[string]bool{}
	for _, location := range found.Units() {
		switch {
		case location.IsFixture:
		case location.Kind == unit.Plugin:
			folders = append(folders, location.Dir)
		case location.Kind == unit.Skill:
			for _, host := range hosts.For(location, nil) {
				hasSkills[host.Name] = true
			}
		}
	}
	for _, name := range hosts.Names() {
		if hasSkills[name] || slices.ContainsFunc(folders, func(folder string) bool {
			return slices.ContainsFunc(hostSigns[name], func(sign string) bool { return t.Resolve(root, folder, sign).Exists() })
		}) {
			names = append(names, name)
		}
	}
	return names
}

// BaselineLine is the setting that makes every check use [BaselineFile].
const BaselineLine = `baseline = "` + BaselineFile + `"`

// Config returns a short skillvet.toml.
func Config(hostNames []string, withBaseline bool) string {
	text := "# " + repository + "/blob/main/docs/configuration.md\n\n" +
		"# Every skill is also held to the rules of these agent hosts.\n"
	if len(hostNames) > 0 {
		text += `hosts = ["` + strings.Join(hostNames, `", "`) + "\"]\n"
	} else {
		text += "# hosts = [\"claude-code\", \"codex\"]\n"
	}
	text += "\n# Set this to true to fail on warnings too.\nstrict = false\n"
	if withBaseline {
		text += "\n# The findings in this file are accepted, so only new ones fail.\n" + BaselineLine + "\n"
	}
	return text
}

// Workflow returns a GitHub Actions workflow that checks a pull request against its base.
func Workflow(version string) string {
	return `name: skillvet
on: [pull_request]
permissions:
  contents: read
jobs:
  skillvet:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # History shows what a change broke.
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version: stable
          cache: false
      - name: Install skillvet
        run: |
          git clone --depth 1 --branch v` + version + ` ` + repository + ` "$RUNNER_TEMP/skillvet"
          go install -C "$RUNNER_TEMP/skillvet" ./cmd/skillvet
      - run: skillvet check --base "origin/$GITHUB_BASE_REF" --format github
`
}

// PreCommitEntry returns skillvet's item in pre-commit's list of repos.
func PreCommitEntry(version string) string {
	return "  - repo: " + repository + "\n    rev: v" + version + "\n    hooks:\n      - id: skillvet\n"
}
