// Package scan gathers the evidence in one file. The reader of each language hands it
// commands and paths, and it keeps their cost within a budget.
package scan

import (
	"strings"

	"github.com/skillvet/skillvet/core/internal/capability"
	"github.com/skillvet/skillvet/core/internal/capability/signature"
	"github.com/skillvet/skillvet/core/internal/command"
	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/literal"
)

const (
	// maxEmbedding bounds code within code, such as Python in a shell string in JavaScript.
	maxEmbedding = 5
	// MaxExpansion bounds the bytes that variables may add to a word, since "a=$a$a" doubles them.
	MaxExpansion = 1024
	// MaxEvidence bounds what one piece of code may report.
	MaxEvidence = 10_000
)

// A file has a budget for the work that its size does not bound, since a variable can be run many
// times. The unit is about the cost of one byte of embedded code.
const (
	budgetPerByte = 32
	minBudget     = 64 << 10
	MaxBudget     = 2 << 20
	// PieceCost is for starting on a fence, a code span or a string of code, however short.
	PieceCost = 256
	// SearchDiscount is about how much quicker it is to search a byte than to analyse it.
	SearchDiscount = 256
)

// Scanner gathers the evidence in one piece of code. Its offsets count from the start of that code.
type Scanner struct {
	Text    string
	Found   []capability.Evidence
	Imports []capability.Dependency

	// InProse is set for commands in Markdown, where most variables are placeholders and bad syntax is normal.
	InProse bool
	// MayBeMention is set for inline code that counts only if it has something to act on: "rm -rf build", not "rm -rf".
	MayBeMention bool
	// InMarkdown is set where an address is an example or a link unless a command contacts it.
	InMarkdown bool
	// Spawned is set for a command line that Python or JavaScript starts.
	Spawned bool
	// marks tells what the commands seen so far print: a download, or decoded text.
	marks uint8
	// decodedText is what the last encoded literal holds, and decodedFrom is its place in a pipeline.
	decodedText string
	decodedFrom diag.Span
	// savedDownloads holds the paths that downloads were saved to.
	savedDownloads map[string]bool
	// Inherited holds the variables of the shell that embedded code shares, as a trap does.
	Inherited map[string]command.Word

	// overwritten holds the files that were written from their start, as the code spells them.
	overwritten map[string]bool
	// addresses holds those that are already mentioned.
	addresses map[string]bool
	// Unexamined, if set, is why the file counts as not read though nothing shows that it is code.
	Unexamined string

	readers Readers
	depth   int
	budget  *int
}

// Readers holds the analyser of each language, so that code in one can embed code in another.
type Readers map[command.Language]func(*Scanner) *command.Problem

// New returns a scanner for the whole text of a file.
func New(text string, readers Readers) *Scanner {
	budget := min(minBudget+budgetPerByte*len(text), MaxBudget)
	return &Scanner{Text: text, readers: readers, budget: &budget}
}

// Piece returns a scanner for code that was cut from the text. The two share one budget.
func (s *Scanner) Piece(text string) *Scanner {
	return &Scanner{
		Text:       text,
		InProse:    s.InProse,
		InMarkdown: s.InMarkdown,
		readers:    s.readers,
		depth:      s.depth,
		budget:     s.budget,
	}
}

// Spend reports whether the budget allows some work at a place. The first refusal is recorded.
func (s *Scanner) Spend(cost int, at diag.Span) bool {
	if s.IsSpent() {
		return false
	}
	if *s.budget -= cost; s.IsSpent() {
		s.Refuse(at)
	}
	return !s.IsSpent()
}

// IsSpent reports that the file is already unanalysed for its cost, so that a walk may stop.
func (s *Scanner) IsSpent() bool { return *s.budget < 0 }

// GiveUp spends the whole budget, so that the rest of the file is not analysed.
func (s *Scanner) GiveUp(at diag.Span) { s.Spend(MaxBudget+1, at) }

// Refuse records that a place is too complex to analyse.
func (s *Scanner) Refuse(at diag.Span) {
	s.Found = append(s.Found, capability.Evidence{
		Capability: capability.Unanalysed, Detail: capability.ReasonTooComplex, Start: at.Start, End: at.End,
	})
}

// Scan analyses the text as code in a language.
func (s *Scanner) Scan(language command.Language) {
	problem := s.readers[language](s)
	switch {
	case problem == nil:
	case problem.TooComplex:
		s.Refuse(diag.Span{Start: problem.Offset, End: problem.Offset})
	case !s.InProse && !strings.Contains(s.Text, signature.Unknown):
		s.Add(capability.Unanalysed, capability.ReasonSyntax, diag.Span{Start: problem.Offset, End: problem.Offset})
	}
}

// Add records evidence. For a write or a deletion the detail is the path, which decides how much it matters.
func (s *Scanner) Add(name capability.Name, detail string, at diag.Span) {
	if len(s.Found) >= MaxEvidence {
		s.GiveUp(at)
		return
	}
	light := false
	switch name {
	case capability.FSWrite, capability.FSDelete:
		if signature.IsNotAFile(detail) {
			return
		}
		if place := signature.StartupFile(detail); place != "" && name == capability.FSWrite {
			s.Add(capability.Persistence, place, at)
		}
		detail, light = signature.SensitiveTarget(detail), signature.IsTemporary(detail)
		if name == capability.FSWrite && has("* . .. .git", detail) {
			detail = "" // To write into the working folder is the usual thing.
		}
	case capability.Env:
		if signature.IsCredentialVariable(detail) {
			name = capability.Credentials
		} else if light = true; s.InProse && detail != "" {
			return
		}
	case capability.Network:
		light = signature.IsLoopback(detail)
		detail = strings.ReplaceAll(detail, signature.Unknown, "*")
	}
	if strings.Contains(detail, signature.Unknown) {
		detail = ""
	}
	s.Found = append(s.Found, capability.Evidence{
		Capability: name, Detail: detail, Light: light, Start: at.Start, End: at.End,
	})
}

// AddAll records one piece of evidence for each detail, or one without any.
func (s *Scanner) AddAll(name capability.Name, details []string, at diag.Span) {
	if len(details) == 0 {
		s.Add(name, "", at)
	}
	for _, detail := range details {
		s.Add(name, detail, at)
	}
}

// AddDependency records a package, unless it has no name.
func (s *Scanner) AddDependency(dependency capability.Dependency) {
	switch {
	case dependency.Name == "":
	case len(s.Imports) >= MaxEvidence:
		s.GiveUp(diag.Span{Start: dependency.Start, End: dependency.Start})
	default:
		s.Imports = append(s.Imports, dependency)
	}
}

// AddRead records that a file is read, which is evidence only if it holds credentials.
func (s *Scanner) AddRead(path string, at diag.Span) {
	if place := signature.CredentialFile(path); place != "" {
		s.Add(capability.Credentials, place, at)
	}
	if place := signature.AgentLoginFile(path); place != "" {
		s.Add(capability.AgentLogin, place, at)
	}
}

func has(list, word string) bool { return literal.InList(list, word) }
