package stale

import (
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/command"
	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/lint"
	"github.com/skillvet/skillvet/core/internal/literal"
	"github.com/skillvet/skillvet/core/internal/markdown"
	"github.com/skillvet/skillvet/core/internal/prose"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// Wording never makes a finding in this package. It only lowers or withholds one.

// isFollowed reports whether a file is Markdown about the present. A changelog, or a plan with a date
// in its name, tells how things were.
func isFollowed(p *lint.Pass, file *unit.File) bool {
	if !file.IsMarkdown() || file.Text() == nil {
		return false
	}
	if file == p.Unit.Main {
		return true
	}
	name := strings.ReplaceAll(strings.ToLower(path.Base(file.Path)), "_", "-")
	isChangelog := literal.ContainsAny(name, "changelog change-log release-notes changes.m evolution-log") ||
		literal.InList("history.md news.md", name)
	return !isChangelog && !hasDate(name)
}

// hasDate looks for a date such as 2026-04-21.
func hasDate(text string) bool {
	return strings.Contains(strings.Map(func(r rune) rune {
		if '0' <= r && r <= '9' {
			return '0'
		}
		return r
	}, text), "0000-00-00")
}

// lineAround returns a place's line, or "" if that is too long to read for each place on it.
func lineAround(file *unit.File, span diag.Span) string {
	if line := file.Text().LineAt(span.Start); line.Len() <= maxLineBytes {
		return file.Text().Slice(line)
	}
	return ""
}

// isInDatedRow reports whether a place is in a table's row that records how things were on some day.
func isInDatedRow(file *unit.File, span diag.Span) bool {
	line := lineAround(file, span)
	return strings.HasPrefix(line, "|") && slices.ContainsFunc(strings.Split(line, "|"), func(cell string) bool {
		return len(strings.TrimSpace(cell)) == len("0000-00-00") && hasDate(cell)
	})
}

// isInRowOfRemovals reports whether a place is in a table's row that says what has been taken away.
func isInRowOfRemovals(file *unit.File, span diag.Span) bool {
	line := lineAround(file, span)
	return strings.HasPrefix(line, "|") &&
		retirement.In(prose.WordsOf(strings.ReplaceAll(line, file.Text().Slice(span), "")))
}

// isWorkingNote reports whether a skill's file is one that its authors keep for themselves.
func isWorkingNote(file *unit.File) bool {
	return strings.Contains("/"+path.Dir(file.Name), "/.") && path.Dir(file.Name) != "." ||
		literal.InList("todo.md sources.md", strings.ToLower(path.Base(file.Path)))
}

// holdsSamples reports whether a path in a skill is, or lies in, something to show or to copy.
func holdsSamples(name string) bool {
	return slices.ContainsFunc(strings.Split(strings.ToLower(name), "/"), func(part string) bool {
		return literal.InList("assets template templates example examples samples", strings.TrimSuffix(part, ".md"))
	})
}

// isInListForAnyProject reports whether a command shares its line with the tools of other languages.
func isInListForAnyProject(file *unit.File, span diag.Span) bool {
	return otherTools.In(prose.WordsOf(lineAround(file, span)))
}

// isShownCode reports whether a line of a block is a program, data or output, as opposed to prose or
// a command to run.
func isShownCode(block *markdown.Block, line string) bool {
	language := command.LanguageNamed(block.Language)
	return block.Kind == markdown.Code && language != command.Shell && language != command.PowerShell &&
		!command.IsCommandLine(strings.TrimLeft(line, " \t$>"))
}

var (
	otherTools     = prose.NewPhrases("cargo|pytest|go test|go build|mvn|gradle|dotnet|rspec")
	exampleSection = prose.NewPhrases("example|examples|sample|samples|示例|例|예시")
	naming         = prose.NewPhrases("naming|kebab-case|snake case|gerund|gerunds|命名")
	// proposal marks what may be built one day, and retirement what is known to be gone.
	proposal = prose.NewPhrases("future|planned|roadmap|todo|proposed|not yet|coming soon|" +
		"未来|计划|规划|今後|将来|予定")
	retirement = prose.NewPhrases("former|formerly|removed|retired|deprecated|renamed|replaces|replaced|no longer|" +
		"merged into|废弃|已删除|已移除|廃止|削除済み|삭제됨|제거")
)

func isExampleSection(heading string) bool { return exampleSection.In(prose.WordsOf(heading)) }

func isIllustration(context *prose.Context) bool {
	return context.IsExample() || isExampleSection(context.Heading())
}

// isAboutNaming reports whether the text says how to form a name, so that a name in it is a sample.
func isAboutNaming(context *prose.Context) bool {
	return naming.In(prose.WordsOf(strings.Join([]string{context.Heading(), context.LeadIn(), context.Before}, " ")))
}

func isProposal(context *prose.Context) bool {
	around := []string{context.Heading(), context.LeadIn(), context.Before, context.After}
	return proposal.In(prose.WordsOf(strings.Join(around, " ")))
}

func isRetirement(context *prose.Context) bool {
	return retirement.In(prose.WordsOf(context.Before + " " + context.After))
}
