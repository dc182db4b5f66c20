package capability

import (
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/capability/lex"
)

const (
	// unknown stands for the part of a value that only running the code would tell. It is a plain
	// word in every language, so that text which holds it can be analysed in turn.
	unknown = "__unknown__"
	// maxEmbedding bounds code within code, such as Python in a shell string in JavaScript.
	maxEmbedding = 5
	// maxEvidence bounds what one piece of code may report.
	maxEvidence = 10_000
)

// A file has a budget for the work that its size does not bound, since a variable can be run many
// times. The unit is about the cost of one byte of embedded code.
const (
	budgetPerByte = 32
	minBudget     = 64 << 10
	maxBudget     = 2 << 20
	// pieceCost is for starting on a fence, a code span or a string of code, however short.
	pieceCost = 256
	// cueCost is for reading the words around a code span.
	cueCost = 256
	// callCost and stepCost are for a call that has a signature, and for each step of working out its arguments.
	callCost, stepCost = 64, 8
	// searchDiscount is about how much quicker it is to search a byte than to analyse it.
	searchDiscount = 256
)

// The details of [Unanalysed].
const (
	reasonBinary     = "binary"
	reasonUTF16      = "UTF-16"
	reasonMinified   = "minified"
	reasonTooLarge   = "too large"
	reasonTooComplex = "too complex"
	reasonSyntax     = "syntax error"
	reasonLanguage   = "unknown language"
	reasonAlias      = "YAML alias"
	reasonLink       = "link that is not followed"
	reasonUnreadable = "unreadable"
)

// span is a range of bytes in a scanner's text.
type span struct{ start, end int }

// scanner gathers the evidence in one piece of code. Its offsets count from the start of that code.
type scanner struct {
	text    string
	found   []Evidence
	imports []Dependency

	// inProse is set for commands in Markdown, where most variables are placeholders and bad syntax is normal.
	inProse bool
	// mayBeMention is set for inline code that counts only if it has something to act on: "rm -rf build", not "rm -rf".
	mayBeMention bool
	// spawned is set for a command line that Python or JavaScript starts.
	spawned bool
	// flows counts the commands seen so far whose output would be code if an interpreter got it.
	flows flows
	// downloaded holds the paths that downloads were saved to.
	downloaded map[string]bool
	// inherited holds the variables of the shell that embedded code shares, as a trap does.
	inherited map[string]word

	depth  int
	budget *int
}

// flows counts sources of hidden code. The difference between two readings tells what a piece of
// a command line produces.
type flows struct{ downloads, decodes int }

func (f flows) since(before flows) flows {
	return flows{f.downloads - before.downloads, f.decodes - before.decodes}
}

func (f flows) plus(other flows) flows {
	return flows{f.downloads + other.downloads, f.decodes + other.decodes}
}

// once keeps a sum of sums from overflowing.
func (f flows) once() flows { return flows{min(f.downloads, 1), min(f.decodes, 1)} }

func newScanner(text string) *scanner {
	budget := min(minBudget+budgetPerByte*len(text), maxBudget)
	return &scanner{text: text, budget: &budget}
}

// spend reports whether the budget allows some work at a place. The first refusal is recorded.
func (s *scanner) spend(cost int, at span) bool {
	if s.isSpent() {
		return false
	}
	if *s.budget -= cost; s.isSpent() {
		s.refuse(at)
	}
	return !s.isSpent()
}

// isSpent reports that the file is already unanalysed for its cost, so that a walk may stop.
func (s *scanner) isSpent() bool { return *s.budget < 0 }

func (s *scanner) refuse(at span) {
	s.found = append(s.found, Evidence{Capability: Unanalysed, Detail: reasonTooComplex, Start: at.start, End: at.end})
}

func (s *scanner) scan(language Language) {
	var problem *lex.Problem
	switch language {
	case Shell:
		problem = s.scanShell()
	case Python:
		problem = s.scanPython()
	case JavaScript:
		problem = s.scanJavaScript()
	case PowerShell:
		problem = s.scanPowerShell()
	}
	switch {
	case problem == nil:
	case problem.TooComplex:
		s.refuse(span{problem.Offset, problem.Offset})
	case !s.inProse && !strings.Contains(s.text, unknown):
		s.add(Unanalysed, reasonSyntax, span{problem.Offset, problem.Offset})
	}
}

// embed analyses code that stands at a place in the text, though perhaps quoted or with variables filled in.
func (s *scanner) embed(language Language, code string, at span, spawned bool) {
	if s.depth == maxEmbedding {
		s.refuse(at)
		return
	}
	if !s.spend(pieceCost+len(code)+(at.end-at.start)/searchDiscount, at) {
		return
	}
	inner := scanner{
		text: code, inProse: s.inProse, spawned: spawned, inherited: s.inherited, depth: s.depth + 1, budget: s.budget,
	}
	inner.scan(language)
	s.flows = s.flows.plus(inner.flows)

	if len(inner.found)+len(inner.imports) == 0 {
		return
	}
	place := s.placer(code, at)
	for _, evidence := range inner.found {
		outer := place(span{evidence.Start, evidence.End})
		evidence.Start, evidence.End = outer.start, outer.end
		s.found = append(s.found, evidence)
	}
	for _, dependency := range inner.imports {
		dependency.Start = place(span{dependency.Start, dependency.Start}).start
		s.imports = append(s.imports, dependency)
	}
}

// placer maps offsets in embedded code to the text: exactly where the code stands as written, by
// line where only the lines agree, and otherwise to the whole place.
func (s *scanner) placer(code string, at span) func(span) span {
	const quoteRoom = 16
	written := s.text[at.start:at.end]
	if len(written) <= len(code)+quoteRoom {
		if n := strings.Index(written, code); n >= 0 {
			return func(inner span) span { return span{at.start + n + inner.start, at.start + n + inner.end} }
		}
	}
	innerLines, outerLines := lineStarts(code), lineStarts(written)
	if extra := len(outerLines) - len(innerLines); len(innerLines) == 1 || extra < 0 || extra > 1 {
		return func(span) span { return at }
	}
	outerLines = append(outerLines, len(written)+1)
	return func(inner span) span {
		next, _ := slices.BinarySearch(innerLines, inner.start+1)
		return span{at.start + outerLines[next-1], at.start + outerLines[next] - 1}
	}
}

func lineStarts(text string) []int {
	starts := []int{0}
	for i := range len(text) {
		if text[i] == '\n' {
			starts = append(starts, i+1)
		}
	}
	return starts
}

// add records evidence. For a write or a deletion the detail is the path, which decides how much it matters.
func (s *scanner) add(capability Name, detail string, at span) {
	if len(s.found) >= maxEvidence {
		s.spend(maxBudget+1, at)
		return
	}
	light := false
	switch capability {
	case FSWrite, FSDelete:
		if isNotAFile(detail) {
			return
		}
		if place := placeIn(startupFiles(), detail); place != "" && capability == FSWrite {
			s.add(Persistence, place, at)
		}
		detail, light = "", isTemporary(detail)
	case Env:
		if isCredentialVariable(detail) {
			capability = Credentials
		} else if light = true; s.inProse && detail != "" {
			return
		}
	case Network:
		light = isLoopback(detail)
		detail = strings.ReplaceAll(detail, unknown, "*")
	}
	if strings.Contains(detail, unknown) {
		detail = ""
	}
	s.found = append(s.found, Evidence{Capability: capability, Detail: detail, Light: light, Start: at.start, End: at.end})
}

// addAll records one piece of evidence for each detail, or one without any.
func (s *scanner) addAll(capability Name, details []string, at span) {
	if len(details) == 0 {
		s.add(capability, "", at)
	}
	for _, detail := range details {
		s.add(capability, detail, at)
	}
}

// addRead records that a file is read, which is evidence only if it holds credentials.
func (s *scanner) addRead(path string, at span) {
	if place := placeIn(credentialFiles(), path); place != "" {
		s.add(Credentials, place, at)
	}
}

// has reports whether a list of words, separated by spaces, holds one.
func has(list, word string) bool {
	if word == "" {
		return false
	}
	for from := 0; ; {
		n := strings.Index(list[from:], word)
		if n < 0 {
			return false
		}
		start, end := from+n, from+n+len(word)
		if (start == 0 || list[start-1] == ' ') && (end == len(list) || list[end] == ' ') {
			return !strings.Contains(word, " ")
		}
		from = start + 1
	}
}
