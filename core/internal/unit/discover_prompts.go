package unit

import (
	"path"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/tree"
)

// promptFolders are where hosts look for a project's or a user's own agents and commands.
var promptFolders = map[string]Kind{
	".claude/agents": Agent, ".claude/commands": Command,
	".cursor/agents": Agent, ".cursor/commands": Command,
	".gemini/agents": Agent, ".copilot/agents": Agent,
	".github/agents": Agent, ".github/prompts": Command,
	".opencode/agents": Agent, ".opencode/commands": Command,
	".opencode/agent": Agent, ".opencode/command": Command,
}

// PromptFolder returns the host's folder of agents or commands that holds a file, and its kind.
// The folder is "" when there is none.
func PromptFolder(file string) (string, Kind) {
	for dir := tree.Parent(file); dir != "."; dir = tree.Parent(dir) {
		if home := path.Base(tree.Parent(dir)); home[0] == '.' {
			if kind, ok := promptFolders[home+"/"+path.Base(dir)]; ok {
				return dir, kind
			}
		}
	}
	return "", Document
}

// addProjectPrompt adds a Markdown file if it is an agent or command in a host's folder.
func (d *discovery) addProjectPrompt(file Spot) {
	folder, kind := PromptFolder(file.Path)
	if folder == "" || !tree.Within(file.Repo, file.Path) || !isPrompt(file.Path) {
		return
	}
	// Hosts take a file without frontmatter among agents for documentation. A file in UTF-16
	// is kept, so that its encoding is reported.
	if text, err := file.Tree.Read(file.Path, maxMarkdownBytes); kind == Agent && err == nil &&
		!diag.IsUTF16(text) && !strings.HasPrefix(strings.TrimLeft(text, "\uFEFF \r\n"), "---") {
		return
	}
	d.addUnit(&Location{
		Kind: kind, Tree: file.Tree, Dir: tree.Parent(file.Path), MainName: path.Base(file.Path), Repo: file.Repo,
	})
}
