package document

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"

	"github.com/skillvet/skillvet/core/internal/capability"
	"github.com/skillvet/skillvet/core/internal/capability/lex"
	"github.com/skillvet/skillvet/core/internal/capability/signature"
	"github.com/skillvet/skillvet/core/internal/command"
	"github.com/skillvet/skillvet/core/internal/literal"
	"github.com/skillvet/skillvet/core/internal/markdown"
	"github.com/skillvet/skillvet/core/internal/prose"
)

func (s *reader) fence(index int) {
	block := &s.document.Blocks[index]
	if block.Language != "!" && s.page.ForbidsBlock(index) {
		return
	}
	leadIn := prose.WordsOf(prose.LastClause(s.page.LeadIn(index)))
	if snippet, isShell := command.Fence(s.Text, block); isShell {
		if snippet.Setting == command.InPlainFence && isOutputLabel(leadIn) && !strings.Contains(snippet.Code, "$ ") {
			return
		}
		snippet.Code = withoutBadExamples(snippet.Code)
		s.analyse(command.Shell, snippet.Typed(signature.IsCommandLine), false)
		return
	}
	snippet := command.Lines(s.Text, block.Lines, command.InScript)
	language := command.LanguageNamed(block.Language)
	isRun := lex.Shebang(snippet.Code) != "" || runTheCode.In(leadIn) || runVerbs.Ends(leadIn) ||
		s.isRunAfterwards(index)
	switch {
	case language == command.PowerShell || language != "" && isRun:
		s.analyse(language, snippet, false)
	case has("json toml yaml yml", block.Language) && literal.ContainsAny(snippet.Code, "mcpServers mcp_servers"):
		s.noteServers(block, snippet)
	case !isRun:
	case !has(dataTags, block.Language):
		digest := sha256.Sum256([]byte(strings.Join(strings.Fields(snippet.Code), " ")))
		s.Add(capability.UnreadCode, block.Language+" "+hex.EncodeToString(digest[:6]), block.Lines[0])
	default:
		snippet.Setting = command.InPlainFence
		s.analyse(command.Shell, snippet.Typed(signature.IsCommandLine), false)
	}
}

// dataTags mark fences that hold no code, whatever the text says to do with them.
const dataTags = "json jsonc json5 jsonl yaml yml toml xml html css md markdown diff csv ini env dotenv mermaid " +
	"output log prompt"

// isRunAfterwards reports whether the paragraph below a fence starts with "Run the script above".
func (s *reader) isRunAfterwards(index int) bool {
	if index+1 == len(s.document.Blocks) || s.document.Blocks[index+1].Kind != markdown.Paragraph {
		return false
	}
	next := s.document.Blocks[index+1].Content
	words := prose.WordsOf(prose.FirstClause(s.Text[next.Start:min(next.End, next.Start+prose.Reach)]))
	at := runTheAbove.Index(words)
	return at >= 0 && !prose.Forbids(words[:at])
}

func isOutputLabel(leadIn prose.Words) bool {
	if showing.In(leadIn) && messages.Ends(leadIn) && !runVerbs.In(leadIn) {
		return true
	}
	length := outputLabels.At(leadIn, 0)
	return length > 0 && (length == len(leadIn) || length+1 == len(leadIn) && leadIn[length] == ":")
}

// withoutBadExamples blanks the lines that a comment marks as bad. Every line keeps its length.
func withoutBadExamples(code string) string {
	if !strings.Contains(code, "#") {
		return code
	}
	lines := strings.Split(code, "\n")
	underBadLabel, isBad, continues := false, false, false
	for i, line := range lines {
		trimmed := strings.TrimSpace(line)
		if trimmed == "" || trimmed[0] == '#' {
			underBadLabel = prose.IsWarningLabel(trimmed) || underBadLabel && trimmed != "" && !prose.Recommends(trimmed)
		}
		if !continues {
			_, comment, _ := strings.Cut(trimmed, " #")
			isBad = underBadLabel || prose.IsWarningLabel(comment)
		}
		continues = strings.HasSuffix(trimmed, `\`) || strings.HasSuffix(trimmed, "|")
		if isBad {
			lines[i] = strings.Repeat(" ", len(line))
		}
	}
	return strings.Join(lines, "\n")
}
