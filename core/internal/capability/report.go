package capability

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/secret"
)

const (
	// maxTextLength is in code points, and maxDetailLength leaves room for a hook's command.
	maxTextLength   = 160
	maxDetailLength = 1000
	// maxLeadIn is how many bytes of its line may come before a script's evidence in its text.
	maxLeadIn = 48
)

// report turns what the scanner found in a whole file into its report.
func (s *scanner) report(name string, source *diag.Source) Report {
	for i := range s.found {
		s.found[i].Path, s.found[i].Line = name, source.LineNumber(s.found[i].Start)
	}
	evidence := withoutRepeats(s.found)
	for i := range evidence {
		e := &evidence[i]
		e.Text = presentable(s.excerpt(span{e.Start, e.End}, !e.inSentence), maxTextLength)
		e.Detail = presentable(e.Detail, maxDetailLength)
	}
	for i := range s.imports {
		d := &s.imports[i]
		d.Path, d.Line, d.Name = name, source.LineNumber(d.Start), presentable(d.Name, maxTextLength)
	}
	return Report{Evidence: evidence, Dependencies: distinct(s.imports)}
}

// withoutRepeats keeps one piece of evidence for each line, capability and detail, in the order of
// offsets. One without a detail yields to one that has it, and a light one to one that is not.
func withoutRepeats(found []Evidence) []Evidence {
	weight := func(e Evidence) int {
		if e.Light {
			return 1
		}
		return 0
	}
	slices.SortStableFunc(found, func(a, b Evidence) int {
		return cmp.Or(cmp.Compare(a.Line, b.Line), cmp.Compare(a.Capability, b.Capability),
			cmp.Compare(b.Detail, a.Detail), cmp.Compare(weight(a), weight(b)), cmp.Compare(a.Start, b.Start))
	})
	found = slices.CompactFunc(found, func(a, b Evidence) bool {
		return a.Line == b.Line && a.Capability == b.Capability && a.Detail == b.Detail
	})
	var kept []Evidence
	for i, e := range found {
		if before := found[max(i-1, 0)]; e.Detail != "" || i == 0 || before.Capability != e.Capability ||
			before.Start != e.Start {
			kept = append(kept, e)
		}
	}
	slices.SortStableFunc(kept, func(a, b Evidence) int { return cmp.Compare(a.Start, b.Start) })
	return kept
}

// excerpt returns the text of a place, with the rest of its lines if they are wanted or it is only a point.
func (s *scanner) excerpt(at span, wholeLines bool) string {
	const window = 8 * maxTextLength // room for indentation, and for a secret that the cut would split
	limit := min(len(s.text), at.start+window)
	at.end = min(max(at.start, at.end), limit)
	if wholeLines || at.start == at.end {
		leadIn := s.text[max(0, at.start-window):at.start]
		if leadIn = strings.TrimLeft(leadIn[strings.LastIndexByte(leadIn, '\n')+1:], " \t"); len(leadIn) <= maxLeadIn {
			at.start -= len(leadIn)
		}
		rest, _, _ := strings.Cut(s.text[at.end:limit], "\n")
		at.end += len(rest)
	}
	return s.text[at.start:at.end]
}

// presentable puts text on one line, hides its secrets and shortens it. The result shares no memory with the file.
func presentable(text string, limit int) string {
	text = strings.Join(strings.Fields(strings.ReplaceAll(secret.Redact(text), "\\\n", " ")), " ")
	if strings.Contains(text, "@") || containsAny(strings.ToLower(text), "key token secret passw bearer basic -u") {
		text = literalSecret().ReplaceAllString(text, "$1$2$3$4$5$6***")
	}
	return strings.Clone(strings.ToValidUTF8(diag.Shorten(text, limit), "?"))
}

// literalSecret matches a credential of no known shape by what comes before it, which each group holds.
var literalSecret = sync.OnceValue(func() *regexp.Regexp {
	const (
		name  = `(?i:(?:api_?-?key|_key|token|secret|password|passwd))`
		value = `[^\s"'$<{(\[*@&%` + "`" + `][^\s"'@&` + "`" + `]{3,}`
	)
	return regexp.MustCompile(strings.Join([]string{
		`(://[^\s/:@]+:)[^\s/@$<{0-9][^\s/@]*\b`,
		`((?:Bearer|Basic|Authorization: token|(?i:api-?key|-token):) )` + value,
		`(\b[A-Z_]*(?:KEY|TOKEN|SECRET|PASSWORD|PASSWD)=["']?|[?&]\w*(?:key|token|secret|password)=)` + value,
		`(` + name + `["']?\]? ?[:=] ?["'])` + value,
		`(--[a-z-]*(?:key|token|secret|password)[ =]["']?)` + value,
		`((?:-u|--user) ["']?[\w.@-]+:)` + value,
	}, "|"))
})
