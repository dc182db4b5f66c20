// Package instructions checks the files that a host reads in every conversation, such as AGENTS.md.
// It has no rules of style.
package instructions

import (
	"fmt"
	"path"
	"strings"

	"github.com/skillvet/skillvet/core/internal/lint"
	"github.com/skillvet/skillvet/core/internal/resolve"
	"github.com/skillvet/skillvet/core/internal/tomldoc"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// Rules returns the family.
func Rules() []*lint.Rule { return []*lint.Rule{brokenInclude(), instructionsTooLong()} }

// kinds has skills too, because a skill at the root of a repository owns the root's files.
var kinds = []unit.Kind{unit.Instructions, unit.Skill}

func isInstructions(p *lint.Pass, file *unit.File) bool {
	return (p.Unit.Kind == unit.Instructions || tree.Parent(file.Path) == file.Repo && unit.IsInstructions(file.Spot)) &&
		file.Text() != nil
}

// codexBytes is the default of Codex's project_doc_max_bytes.
// See https://developers.openai.com/codex/guides/agents-md.
const codexBytes = 32 << 10

type tooLongOptions struct {
	Max int `toml:"max" doc:"the most bytes, unless the repository's .codex/config.toml sets project_doc_max_bytes"`
}

func instructionsTooLong() *lint.Rule {
	example := func(text string) lint.Example {
		return lint.Example{Files: map[string]string{"AGENTS.md": "# Working here\n\n" + text}}
	}
	const line = "Run the tests before you commit.\n"
	return &lint.Rule{
		Name:    "instructions-too-long",
		Summary: "an AGENTS.md passes the size at which Codex stops reading",
		Why: "Codex joins the AGENTS.md of each folder from the root down to where it works, and drops all past " +
			"32 KiB. The finding is at the first line that is cut.",
		Bad: example(strings.Repeat(line, 1000)), Good: example(line),
		Options: tooLongOptions{Max: codexBytes},
		Kinds:   kinds,
		CheckFile: func(p *lint.Pass, file *unit.File) {
			if isInstructions(p, file) {
				checkSize(p, file)
			}
		},
	}
}

// readByCodex returns the file that Codex takes from a folder.
func readByCodex(spot unit.Spot, folder string) tree.Target {
	if override := spot.Tree.Resolve(spot.Repo, folder, "AGENTS.override.md"); override.Kind == tree.File {
		return override
	}
	return spot.Tree.Resolve(spot.Repo, folder, "AGENTS.md")
}

func checkSize(p *lint.Pass, file *unit.File) {
	folders := resolve.FoldersUp(file.Repo, tree.Parent(file.Path))
	if readByCodex(file.Spot, folders[0]) != file.Target {
		return
	}
	// Nobody starts Codex in a hidden folder, where generated copies are kept.
	isHidden := strings.Contains("/"+tree.Rel(file.Repo, file.Path), "/.")
	above := 0
	for _, folder := range folders[1:] {
		if target := readByCodex(file.Spot, folder); target.Kind == tree.File && !isHidden {
			above += len(resolve.Text(file.Tree, file.Repo, target.Path))
		}
	}
	// Sizes are counted with plain line endings, so that every checkout gives the same answer.
	source, limit := file.Text(), lint.Options[tooLongOptions](p).Max
	if above+len(source.Text) <= min(limit, codexBytes) {
		return
	}
	limit = configuredLimit(file.Spot, limit)
	// A file above that passes the limit on its own has the finding.
	if above > limit || above+len(strings.TrimRight(source.Text, "\n")) <= limit {
		return
	}
	name := path.Base(file.Path)
	if !strings.HasPrefix(name, "AGENTS.") {
		name += ", to which AGENTS.md links,"
	}
	size := fmt.Sprintf("%s has %d bytes", name, len(source.Text))
	if above > 0 {
		size += fmt.Sprintf(", after %d in the folders above", above)
	}
	p.Report(lint.Issue{
		Span: source.LineAt(limit - above), Claim: "size",
		Message:    fmt.Sprintf("%s; Codex reads %d, and drops the rest from this line on", size, limit),
		Suggestion: "move details to a skill or a linked page, or raise project_doc_max_bytes in .codex/config.toml",
	})
}

func configuredLimit(spot unit.Spot, otherwise int) int {
	text := resolve.Text(spot.Tree, spot.Repo, tree.Join(spot.Repo, ".codex/config.toml"))
	var config struct {
		Limit int `toml:"project_doc_max_bytes"`
	}
	if tomldoc.Decode(text, &config) != nil || config.Limit <= 0 {
		return otherwise
	}
	return config.Limit
}
