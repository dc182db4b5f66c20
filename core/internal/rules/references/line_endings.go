package references

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/skillvet/skillvet/core/internal/claim"
	"github.com/skillvet/skillvet/core/internal/command"
	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/launch"
	"github.com/skillvet/skillvet/core/internal/lint"
	"github.com/skillvet/skillvet/core/internal/unit"
)

func scriptLineEndings() *lint.Rule {
	return &lint.Rule{
		Name:    "script-line-endings",
		Summary: "a shell script, or a shebang line, has CRLF",
		Why: "On Linux and macOS the carriage return becomes part of the interpreter's name and of each command. " +
			"A Python or JavaScript file is fine when the text only gives it to an interpreter, which skips the " +
			"shebang. In a script that otherwise has LF, a CR inside quotes or a here-document is left alone.",
		Bad:       lint.ExampleWithText("").With("scripts/count.sh", strings.ReplaceAll(exampleScript, "\n", "\r\n")),
		Good:      lint.ExampleWithText("").With("scripts/count.sh", exampleScript),
		CheckFile: checkLineEndings,
	}
}

func checkLineEndings(p *lint.Pass, file *unit.File) {
	if file.IsMedia() || file.IsMarkdown() || file.Text() == nil || !strings.Contains(file.Text().Raw, "\r\n") {
		return
	}
	source := file.Text()
	isShell := slices.Contains([]string{".sh", ".bash", ".zsh"}, path.Ext(file.Path))
	if !isShell && !launch.HasShebang(source.Text) {
		return
	}
	stray := crlfEndings(source)
	mayBeMeant := len(stray) < strings.Count(source.Text, "\n")
	if mayBeMeant && isShell {
		all := len(stray)
		stray = outsideLiterals(source.Text, stray)
		mayBeMeant = len(stray) < all
	} else if mayBeMeant {
		mayBeMeant = stray[len(stray)-1] > source.LineAt(0).End
	}
	if len(stray) == 0 {
		return
	}
	issue := lint.Issue{
		Span: source.LineAt(stray[0]), Claim: "CRLF", Fix: &diag.Fix{UnixLineEndings: true},
		Suggestion: "save it with LF line endings, and keep git from converting it with eol=lf in .gitattributes",
	}
	if mayBeMeant {
		issue.Fix, issue.Suggestion = nil, "delete the CR at the end of this line, and any others that are not meant"
	}
	switch {
	case issue.Span.Start == 0 && launch.HasShebang(source.Text) && !isShebangUnused(p, file):
		issue.Message = "shebang line ends in CRLF, so its interpreter is not found"
	case isShell:
		issue.Message = "shell script has CRLF line endings"
	default:
		return
	}
	p.Report(issue)
}

// isShebangUnused reports whether a script is only ever given to an interpreter that accepts CRLF.
func isShebangUnused(p *lint.Pass, script *unit.File) bool {
	if !slices.Contains([]string{".py", ".js", ".mjs", ".cjs", ".ts"}, path.Ext(script.Path)) {
		return false
	}
	// The execute bit says that something else may run it directly.
	if isSet, _ := script.ExecuteBit(); isSet {
		return false
	}
	isInterpreted := false
	for _, m := range claim.Mentions(p.Unit) {
		if m.Target.Path != script.Target.Path {
			continue
		}
		if m.RunsDirectly() {
			return false
		}
		isInterpreted = isInterpreted || m.IsInterpreted()
	}
	return isInterpreted
}

// crlfEndings returns the offset in Text of each newline that is stored as CRLF.
func crlfEndings(source *diag.Source) (offsets []int) {
	at := 0
	for line := range strings.Lines(strings.TrimPrefix(source.Raw, diag.BOM)) {
		if at += len(line); strings.HasSuffix(line, "\r\n") {
			at--
			offsets = append(offsets, at-1)
		}
	}
	return offsets
}

// outsideLiterals leaves out the offsets of a shell script that are in quotes or in a here-document.
func outsideLiterals(script string, offsets []int) []int {
	inLiteral := make([]bool, len(offsets))
	statements, _ := command.Statements(script)
	for _, statement := range statements {
		mark := func(start, end int) {
			i, _ := slices.BinarySearch(offsets, statement.Base+start)
			for ; i < len(offsets) && offsets[i] < statement.Base+end; i++ {
				inLiteral[i] = true
			}
		}
		syntax.Walk(statement.Stmt, func(node syntax.Node) bool {
			switch node := node.(type) {
			case *syntax.SglQuoted, *syntax.DblQuoted:
				mark(int(node.Pos().Offset()), int(node.End().Offset()))
				return false
			case *syntax.Redirect:
				if node.Hdoc != nil {
					mark(int(node.Hdoc.Pos().Offset()), int(node.Hdoc.End().Offset()))
				}
			}
			return true
		})
	}
	var outside []int
	for i, offset := range offsets {
		if !inLiteral[i] {
			outside = append(outside, offset)
		}
	}
	return outside
}
