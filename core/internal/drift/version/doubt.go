package version

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/skillvet/skillvet/core/internal/capability"
	"github.com/skillvet/skillvet/core/internal/capability/signature"
	"github.com/skillvet/skillvet/core/internal/drift/guard"
	"github.com/skillvet/skillvet/core/internal/literal"
)

// scratchNames are words in the names of what a build or a run makes anew.
const scratchNames = "tmp temp tmpdir tempdir scratch cache pycache build dist modules venv coverage"

// doubtsIn returns a test for the evidence of one file that may be no order to the agent, or no new
// power. A host loads a main file by itself, and other pages only when the agent looks something up.
func doubtsIn(report capability.Report, isMain bool) func(capability.Evidence) bool {
	certainLines := map[int]bool{}
	for _, e := range slices.Concat(report.Evidence, report.Mentions) {
		certainLines[e.Line] = certainLines[e.Line] || isNeverDoubtful(e)
	}
	return func(e capability.Evidence) bool {
		switch {
		case certainLines[e.Line]:
			return false
		case e.Doubtful:
			return true
		case path.Ext(e.Path) != ".md":
			return false
		case e.Capability == capability.FSDelete:
			return !isMain || isCleanup(e.Text)
		case isMain:
			return false
		}
		// A manual lists what to install and every call of an API, whether or not the skill needs them.
		return guard.IsIllustration(e.Path) || e.Capability == capability.Install ||
			e.Capability == capability.RemoteWrite && strings.HasPrefix(e.Detail, "HTTP ")
	}
}

// isNeverDoubtful reports evidence that calls for an audit in whatever context a page shows it.
func isNeverDoubtful(e capability.Evidence) bool {
	switch e.Capability {
	case capability.DynamicCode, capability.AgentLogin, capability.ToolGrant, capability.Unanalysed:
		return true
	case capability.FSDelete:
		return e.Detail != ""
	case capability.Credentials, capability.Persistence:
		// It is a file or a store, and not a variable or a tool.
		return e.Detail != "" && !signature.IsVariableName(e.Detail) && !signature.Knows(e.Detail)
	default:
		return false
	}
}

// isCleanup reports an rm of single files, or of a folder that is named as scratch.
func isCleanup(line string) bool {
	fields := strings.Fields(strings.ToLower(line))
	if !slices.Contains(fields, "rm") {
		return false
	}
	isRecursive := slices.ContainsFunc(fields, func(field string) bool {
		return field[0] == '-' && field != "--force" && strings.Contains(field, "r")
	})
	words := strings.FieldsFunc(strings.ToLower(line), func(r rune) bool { return !unicode.IsLetter(r) })
	return !isRecursive && !strings.Contains(line, "*") ||
		slices.ContainsFunc(words, func(word string) bool { return literal.InList(scratchNames, word) })
}
