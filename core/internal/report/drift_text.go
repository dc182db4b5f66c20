package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/drift"
)

// maxPlaces is how many lines of evidence one reason shows. JSON has them all.
const maxPlaces = 3

// DriftText renders a comparison for a terminal: the skills that changed, the worst first, then the answer.
func DriftText(r *drift.Report, style Style) string {
	var out strings.Builder
	for _, s := range changedSkills(r) {
		writeDrift(&out, s, style)
		out.WriteByte('\n')
	}
	for _, file := range r.Outside {
		fmt.Fprintf(&out, "%s %s: %s\n", style.Bold("not examined:"), diag.Safe(file.Path), diag.Safe(file.Reason))
	}
	writeNotes(&out, r.Notes, style)
	fmt.Fprintf(&out, "%s %s  %s\n", style.Bold("Audit again?"), style.verdict(r.Verdict, r.Verdict.String()),
		driftSummary(r))
	return out.String()
}

func (s Style) verdict(verdict drift.Verdict, text string) string {
	return s.paint([...]string{"1;32", "1;33", "1;31"}[verdict], text)
}

// mark stands before a reason.
func (s Style) mark(verdict drift.Verdict) string {
	return s.verdict(verdict, [...]string{" ", "?", "!"}[verdict])
}

func writeNotes(out *strings.Builder, notes []string, style Style) {
	for _, note := range notes {
		fmt.Fprintf(out, "%s %s\n", style.Bold("note:"), diag.Safe(note))
	}
}

func changedSkills(r *drift.Report) []*drift.Skill {
	changed := slices.DeleteFunc(r.Units(), func(s *drift.Skill) bool { return s.Status == drift.Unchanged })
	slices.SortStableFunc(changed, func(a, b *drift.Skill) int {
		return cmp.Or(cmp.Compare(b.Verdict, a.Verdict), cmp.Compare(b.Score, a.Score))
	})
	return changed
}

// statusCounts says how many skills or plugins were changed, added, removed and unchanged.
func statusCounts(units []*drift.Skill, noun string) []string {
	statuses := map[string]int{}
	for _, s := range units {
		statuses[s.Status]++
	}
	var counts []string
	for _, status := range []string{drift.Changed, drift.Added, drift.Removed, drift.Unchanged} {
		if n := statuses[status]; n > 0 && counts == nil {
			counts = append(counts, diag.Count(n, noun)+" "+status)
		} else if n > 0 {
			counts = append(counts, fmt.Sprintf("%d %s", n, status))
		}
	}
	return counts
}

func driftSummary(r *drift.Report) string {
	counts := slices.Concat(statusCounts(r.Skills, "skill"), statusCounts(r.Plugins, "plugin"))
	if len(counts) == 0 {
		counts = []string{"no skills found"}
	}
	if len(r.Outside) > 0 {
		counts = append(counts, diag.Count(len(r.Outside), "path")+" not examined")
	}
	units, verdicts := r.Units(), map[drift.Verdict]int{}
	for _, s := range units {
		verdicts[s.Verdict]++
	}
	summary := strings.Join(counts, ", ")
	switch {
	case len(units) > 1 && r.Verdict > drift.No:
		return fmt.Sprintf("%s; %d to audit, %d to watch", summary, verdicts[drift.Yes], verdicts[drift.Watch])
	case r.Verdict == drift.No && slices.ContainsFunc(units, func(s *drift.Skill) bool {
		return s.Status == drift.Changed && s.Class > drift.Cosmetic
	}):
		return summary + "; no risky change was recognised, but prose can instruct in ways that no check reads"
	}
	return summary
}

// headline is a skill's class and score, or its status where those say nothing.
func headline(s *drift.Skill) string {
	text := s.Status
	if s.Status == drift.Changed {
		text = fmt.Sprintf("%s, score %d/100", s.Class, s.Score)
	}
	if s.IsPlugin {
		return "plugin, " + text
	}
	return text
}

func pathAndFormerName(s *drift.Skill) string {
	text := s.Path
	if s.OldPath != "" {
		text = s.OldPath + " → " + text
	}
	if s.OldName != "" {
		text += ", formerly named " + s.OldName
	}
	return text
}

func writeDrift(out *strings.Builder, s *drift.Skill, style Style) {
	fmt.Fprintf(out, "%s  %s  %s  %s\n", style.verdict(s.Verdict, s.Verdict.String()), style.Bold(diag.Safe(s.Name)),
		headline(s), style.Dim("("+diag.Safe(pathAndFormerName(s))+")"))
	if s.Status == drift.Removed {
		return
	}
	writeReasons(out, s.Reasons, style)
	if len(s.Reasons) > 0 {
		out.WriteByte('\n')
	}
	if losses := lossesOf(s); losses != "" {
		fmt.Fprintf(out, "  %s  %s\n", style.Dim("drops"), diag.Safe(losses))
	}
	writeChanges(out, s, style)
	if s.Score > 0 && s.Status == drift.Changed {
		fmt.Fprintf(out, "  %s  %s\n", style.Dim("score"), scoreFormula(s))
	}
}

func writeReasons(out *strings.Builder, reasons []drift.Reason, style Style) {
	for _, reason := range reasons {
		fmt.Fprintf(out, "  %s %s\n", style.mark(reason.Verdict), style.Bold(diag.Safe(reason.Message)))
		for _, at := range reason.Places[:min(len(reason.Places), maxPlaces)] {
			line := fmt.Sprintf("    %s %s  %s", sign(at), style.Dim(diag.Safe(placeName(at))), diag.Safe(at.Text))
			out.WriteString(strings.TrimRight(line, " ") + "\n")
		}
		if more := len(reason.Places) - maxPlaces; more > 0 {
			fmt.Fprintf(out, "      %s\n", style.Dim(fmt.Sprintf("and %d more", more)))
		}
	}
}

// sign marks a line as a diff does.
func sign(at drift.Place) string {
	if at.Old {
		return "-"
	}
	return "+"
}

func placeName(at drift.Place) string {
	if at.Line == 0 {
		return at.Path
	}
	return fmt.Sprintf("%s:%d", at.Path, at.Line)
}

func writeChanges(out *strings.Builder, s *drift.Skill, style Style) {
	// widest keeps one long name from pushing every other row off the screen.
	const widest = 48
	nameWidth, classWidth := 0, 0
	for _, change := range s.Changes {
		nameWidth = min(widest, max(nameWidth, utf8.RuneCountInString(change.Name)))
		classWidth = max(classWidth, len(change.Class.String()))
	}
	label := style.Dim("files")
	for _, change := range s.Changes {
		fmt.Fprintf(out, "  %s  %-*s  %-*s  %s\n", label, nameWidth, diag.Safe(change.Name), classWidth, change.Class,
			diag.Safe(change.Summary))
		label = "     "
	}
}

// capabilityNames lists each capability once, and each grant by itself.
func capabilityNames(evidence []drift.Evidence) []string {
	var names []string
	for _, e := range evidence {
		if e.Capability == "tool-grant" {
			// A hook or an on-load command is named by when it runs.
			when, _, _ := strings.Cut(e.Detail, ": ")
			names = append(names, "tool-grant "+when)
		} else {
			names = append(names, e.Capability)
		}
	}
	return slices.Compact(names)
}

func lossesOf(s *drift.Skill) string {
	names := capabilityNames(s.Lost)
	for _, name := range s.LostDependencies {
		names = append(names, "package "+name)
	}
	return drift.Listed(names)
}

func scoreFormula(s *drift.Skill) string {
	terms, sum := make([]string, len(s.Parts)), 0
	for i, part := range s.Parts {
		terms[i], sum = fmt.Sprintf("%d %s", part.Points, part.Name), sum+part.Points
	}
	if sum > s.Score {
		return fmt.Sprintf("%d, the most there is, from %s", s.Score, strings.Join(terms, " + "))
	}
	return fmt.Sprintf("%d = %s", s.Score, strings.Join(terms, " + "))
}
