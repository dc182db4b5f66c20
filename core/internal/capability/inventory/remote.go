package inventory

import (
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/capability"
	"github.com/skillvet/skillvet/core/internal/capability/document"
	"github.com/skillvet/skillvet/core/internal/command"
	"github.com/skillvet/skillvet/core/internal/literal"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// RemoteCodeIn returns the commands in a file that hand a download or an encoded literal to an
// interpreter. Unlike [OfFile], it parses only what a search for a few words cannot rule out.
func RemoteCodeIn(u *unit.Unit, file *unit.File) []capability.Evidence {
	source := file.Text()
	if source == nil || !mayHideCode(source.Text) {
		return nil
	}
	var report capability.Report
	if file.IsMarkdown() {
		report = ofDocument(file, document.Options{HonoursGrants: file == u.Main, Wanted: mayHideCode})
	} else {
		report = OfMember(u, file)
	}
	isEncoded := map[int]bool{}
	for _, e := range report.Evidence {
		isEncoded[e.Line] = isEncoded[e.Line] || e.Concern == capability.EncodedLiteral
	}
	// A download inside an encoded literal is the same fault.
	return slices.DeleteFunc(report.Evidence, func(e capability.Evidence) bool {
		return e.Concern != capability.EncodedLiteral && (e.Detail != capability.RemoteCode || isEncoded[e.Line])
	})
}

// codeSigns has a word that each case of mayRunDownload and mayRunDecoded needs. Most texts hold none.
var codeSigns = literal.NewSet("curl", "wget", "xpression", "]::Create", "iex", "IEX", `\x`,
	"64 -", "base32 -", "xxd -", "-base64", "FromBase64String", "-Enc", "-enc", "hell -e",
	"64decode(", "fromhex(", "hexlify(", "atob(", "Buffer.from(")

func mayHideCode(text string) bool {
	found := signs(codeSigns.Found(text))
	return len(found) > 0 && (mayRunDownload(text, found) || mayRunDecoded(text, found))
}

// signs are those of codeSigns that a text holds.
type signs []string

func (s signs) hasAny(words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(s, word) })
}

func mayRunDecoded(text string, found signs) bool {
	switch {
	case found.hasAny("64 -", "base32 -", "xxd -", "-base64", "hell -e"):
		return true
	case found.hasAny("FromBase64String", "-Enc", "-enc") &&
		(found.hasAny("iex", "IEX", "xpression", "]::Create") || literal.ContainsAny(text, "hell pwsh")):
		return true
	case found.hasAny(`\x`) && literal.ContainsAny(text, "printf echo") && pipesToInterpreter(text):
		return true
	}
	return found.hasAny("64decode(", "fromhex(", "hexlify(", "atob(", "Buffer.from(") &&
		literal.ContainsAny(text, "exec( eval( system( popen( execSync( Function(")
}

func mayRunDownload(text string, found signs) bool {
	if found.hasAny("iex", "IEX", "xpression", "]::Create") &&
		literal.ContainsAny(text, "irm iwr IRM IWR nvoke- ownloadString") {
		return true
	}
	if !found.hasAny("curl", "wget") {
		return false
	}
	isSubstituted := literal.ContainsAny(text, "(curl (wget `curl `wget") &&
		(literal.ContainsAny(text, "eval <( <<<") || strings.Contains(text, `-c "`) || strings.Contains(text, `-e "`))
	return isSubstituted || literal.ContainsAny(text, "&#124; &#x7 &vert;") || pipesToInterpreter(text)
}

// pipesToInterpreter reports whether a pipe is followed by an interpreter, or by what may start one.
func pipesToInterpreter(text string) bool {
	const longestProgram = 40
	for {
		_, rest, found := strings.Cut(text, "|")
		if !found {
			return false
		}
		text = strings.TrimLeft(rest, " \t\n\\&>({")
		word := strings.TrimLeft(text[:min(len(text), longestProgram)], `"'`)
		if end := strings.IndexAny(word, " \n`;)<\\\"'"); end >= 0 {
			word = word[:end]
		}
		program := command.ProgramName(strings.Trim(word, `"',]`))
		_, isInterpreter := command.InterpreterNamed(program)
		if isInterpreter || command.IsWrapper(program) || program == "source" || strings.ContainsAny(word, "=$") {
			return true
		}
	}
}
