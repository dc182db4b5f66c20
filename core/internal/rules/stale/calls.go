package stale

import (
	"path"
	"slices"
	"sort"
	"strings"

	"github.com/skillvet/skillvet/core/internal/claim"
	"github.com/skillvet/skillvet/core/internal/command"
	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/literal"
	"github.com/skillvet/skillvet/core/internal/prose"
	"github.com/skillvet/skillvet/core/internal/resolve"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// call is a place where Markdown gives arguments to a script of the repository.
type call struct {
	// script is a real FS path.
	script    string
	arguments []command.Word
	// isSure tells that the text is a command, and that its path can mean no other file.
	isSure, mayFail bool
}

// maxPrefilter is the most names of scripts for which it pays to search code before parsing it.
const maxPrefilter = 32

func callsIn(u *unit.Unit, file *unit.File) []call {
	if !mayNameScript(u, file) {
		return nil
	}
	var scripts []*claim.Mention
	var names []string
	for _, m := range claim.InCommands(u, file, mayBeScript) {
		if m.Target.Kind == tree.File && mayBeScript(m.Path) && mayHaveArguments(file, m) &&
			scriptAt(u, m.Target.Path).isCheckable() {
			scripts, names = append(scripts, m), append(names, path.Base(m.Path))
		}
	}
	if len(scripts) == 0 {
		return nil
	}
	if names = slices.Compact(slices.Sorted(slices.Values(names))); len(names) > maxPrefilter {
		names = nil
	}
	var calls []call
	for _, c := range commandsIn(file, names...) {
		run, ok := c.Script()
		i := sort.Search(len(scripts), func(i int) bool { return scripts[i].Span.End > run.Start })
		if !ok || len(run.Arguments) == 0 || i == len(scripts) || scripts[i].Span.Start >= run.End {
			continue
		}
		if m := scripts[i]; !m.InSample() && isMeant(u, m, c.Folder) {
			calls = append(calls, call{
				script: m.Target.Path, arguments: typedArguments(file.Text(), run.Arguments), mayFail: c.MayFail,
				isSure: c.Setting != command.InPlainFence && (!m.IsBareName() || slices.Contains(m.Candidates(), m.Target.Path)),
			})
		}
	}
	for _, m := range scripts {
		if flag, found := flagBeside(file, m); found && isMeant(u, m, "") {
			calls = append(calls, call{script: m.Target.Path, arguments: []command.Word{flag}})
		}
	}
	return calls
}

// mayHaveArguments rules out a path that ends its command. In a code span, a line break is only a space.
func mayHaveArguments(file *unit.File, m *claim.Mention) bool {
	if rest := file.Text().Text[m.Span.End:]; rest != "" && rest[0] != '`' && (rest[0] != '\n' || m.InSentence()) {
		return true
	}
	_, found := flagBeside(file, m)
	return found
}

var powerShellFences = literal.NewSet("`powershell", "`PowerShell", "`pwsh", "`ps1")

// commandsIn is [command.InFile] with the fences tagged as PowerShell, where a line that starts a
// program is written as in any shell.
func commandsIn(file *unit.File, mentions ...string) []*command.Command {
	commands := slices.Collect(command.InFile(file, mentions...))
	if powerShellFences.In(file.Text().Text) && file.Markdown() != nil {
		doc := file.Markdown()
		for i := range doc.Blocks {
			if block := &doc.Blocks[i]; command.LanguageNamed(block.Language) == command.PowerShell && len(block.Lines) > 0 {
				fence := command.Lines(file.Text().Text, block.Lines, command.InShellFence)
				commands = append(commands, fence.Typed(command.IsCommandLine).Commands()...)
			}
		}
	}
	return commands
}

// isMeant reports whether a mention's target is the script that runs after a cd to a folder.
func isMeant(u *unit.Unit, m *claim.Mention, folder string) bool {
	isOwn := owns(u.Location, m.Target.Path)
	if m.IsBareName() && isOwn && !slices.Contains(m.Candidates(), m.Target.Path) {
		namesakes := 0
		for _, file := range u.Files() {
			if path.Base(file.Path) == m.Path {
				namesakes++
			}
		}
		if namesakes > 1 {
			return false
		}
	}
	if !isOwn && !strings.ContainsAny(m.Text, "$.") || !isOwn && resolve.IsInstalled(u.Location) {
		return false
	}
	last := path.Base(folder)
	return folder == "" || m.Text != m.Path && !strings.HasPrefix(m.Text, "./") ||
		strings.HasSuffix(m.Target.Path, path.Join(last, m.Path)) ||
		strings.ContainsAny(last, "$<{") && strings.Contains(strings.ToLower(last), "skill")
}

// typedArguments ends the arguments where the line goes on in words or shows another command, as
// after an arrow or a dash.
func typedArguments(source *diag.Source, words []command.Word) []command.Word {
	end := slices.IndexFunc(words, func(word command.Word) bool {
		written := source.Slice(word.Span)
		return literal.InList("→ ← — – - => // or and", written) || strings.HasPrefix(written, "(") ||
			word.Start > 0 && source.Text[word.Start-1] == '('
	})
	if end >= 0 {
		words = words[:end]
	}
	// A line of usage puts what is optional in brackets.
	words = slices.Clone(words)
	for i, word := range words {
		if strings.HasPrefix(word.Text, "[-") {
			words[i].Text, words[i].Start = strings.TrimRight(word.Text[1:], "]"), word.Start+1
		}
	}
	return words
}

// The words that tie a flag to the script after it, or to the one before it.
var (
	flagThenScript = prose.NewPhrases("to|flag to|option to|flag of|option of")
	scriptThenFlag = prose.NewPhrases("with|with the|accepts|takes|supports")
)

// flagBeside finds the flag in "pass `--flag` to `script`" or "run `script` with `--flag`".
func flagBeside(file *unit.File, m *claim.Mention) (command.Word, bool) {
	spans, source := file.Markdown().CodeSpans, file.Text()
	i := sort.Search(len(spans), func(i int) bool { return spans[i].End > m.Span.Start })
	if i == len(spans) || spans[i] != m.Span {
		return command.Word{}, false
	}
	const longestTie = 24
	ties := func(tie *prose.Phrases, first, second diag.Span) bool {
		if second.Start-first.End > longestTie {
			return false
		}
		between := source.Text[first.End:second.Start]
		words := prose.WordsOf(strings.Trim(between, "`"))
		return len(words) > 0 && tie.At(words, 0) == len(words) && !strings.ContainsAny(between, ".|")
	}
	var at diag.Span
	switch {
	case i > 0 && ties(flagThenScript, spans[i-1], spans[i]):
		at = spans[i-1]
	case i+1 < len(spans) && ties(scriptThenFlag, spans[i], spans[i+1]):
		at = spans[i+1]
	}
	flag, _, _ := strings.Cut(source.Slice(at), " ")
	return command.Word{Text: flag, Span: diag.Span{Start: at.Start, End: at.Start + len(flag)}},
		strings.HasPrefix(flag, "--")
}
