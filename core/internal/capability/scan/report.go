package scan

import (
	"cmp"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/capability"
	"github.com/skillvet/skillvet/core/internal/diag"
)

// maxLeadIn is how many bytes of its line may come before a script's evidence in its text.
const maxLeadIn = 48

// Report turns what the scanner found in a whole file into its report.
func (s *Scanner) Report(name string, source *diag.Source) capability.Report {
	for i := range s.Found {
		s.Found[i].Path, s.Found[i].Line = name, source.LineNumber(s.Found[i].Start)
	}
	evidence := WithoutRepeats(s.Found)
	for i := range evidence {
		e := &evidence[i]
		e.Text = capability.Excerpt(s.excerpt(diag.Span{Start: e.Start, End: e.End}, !e.InSentence))
		e.Detail = capability.DetailOf(e.Detail)
	}
	for i := range s.Imports {
		d := &s.Imports[i]
		d.Path, d.Line, d.Name = name, source.LineNumber(d.Start), capability.Excerpt(d.Name)
		d.Source = capability.Excerpt(d.Source)
	}
	report := capability.Report{Dependencies: capability.Distinct(s.Imports), Reason: s.Unexamined}
	contacted := map[string]bool{}
	for _, e := range evidence {
		switch {
		case e.Capability == capability.RunsFile:
			report.Runs = append(report.Runs, e.Detail)
		case capability.MentionPhrase(e.Capability) != "":
			report.Mentions = append(report.Mentions, e)
		default:
			report.Evidence = append(report.Evidence, e)
		}
		if e.Capability == capability.Network {
			contacted[e.Detail] = true
		}
		if e.Capability == capability.Unanalysed && report.Reason == s.Unexamined {
			report.Reason = e.Detail
		}
	}
	report.Mentions = slices.DeleteFunc(report.Mentions, func(e capability.Evidence) bool {
		return e.Detail == "" || e.Capability == capability.Address && contacted[e.Detail]
	})
	if report.Reason != "" {
		report.Coverage = capability.Unexamined
	}
	return report
}

// WithoutRepeats keeps one piece of evidence for each line, capability and detail, in the order of
// offsets. One without a detail yields to one that has it, and a light one to one that is not.
func WithoutRepeats(found []capability.Evidence) []capability.Evidence {
	weight := func(e capability.Evidence) int {
		switch {
		case e.Light:
			return 2
		case e.Doubtful:
			return 1
		}
		return 0
	}
	slices.SortStableFunc(found, func(a, b capability.Evidence) int {
		return cmp.Or(cmp.Compare(a.Line, b.Line), cmp.Compare(a.Capability, b.Capability),
			cmp.Compare(b.Detail, a.Detail), cmp.Compare(weight(a), weight(b)), cmp.Compare(b.Concern, a.Concern),
			cmp.Compare(a.Start, b.Start))
	})
	found = slices.CompactFunc(found, func(a, b capability.Evidence) bool {
		return a.Line == b.Line && a.Capability == b.Capability && a.Detail == b.Detail
	})
	var kept []capability.Evidence
	for i, e := range found {
		if before := found[max(i-1, 0)]; e.Detail != "" || i == 0 || before.Capability != e.Capability ||
			before.Start != e.Start {
			kept = append(kept, e)
		}
	}
	slices.SortStableFunc(kept, func(a, b capability.Evidence) int { return cmp.Compare(a.Start, b.Start) })
	return kept
}

// excerpt returns the text of a place, with the rest of its lines if they are wanted or it is only a point.
func (s *Scanner) excerpt(at diag.Span, wholeLines bool) string {
	const window = 1280 // room for indentation, and for a secret that the cut would split
	limit := min(len(s.Text), at.Start+window)
	at.End = min(max(at.Start, at.End), limit)
	if wholeLines || at.Start == at.End {
		leadIn := s.Text[max(0, at.Start-window):at.Start]
		if leadIn = strings.TrimLeft(leadIn[strings.LastIndexByte(leadIn, '\n')+1:], " \t"); len(leadIn) <= maxLeadIn {
			at.Start -= len(leadIn)
		}
		rest, _, _ := strings.Cut(s.Text[at.End:limit], "\n")
		at.End += len(rest)
	}
	return s.Text[at.Start:at.End]
}
