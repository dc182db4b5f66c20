package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/skillvet/skillvet/core/internal/clawhub"
	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/drift"
	"github.com/skillvet/skillvet/core/internal/drift/lineage"
)

// LineageText draws the generations as a tree, oldest first, and then says what they add up to.
func LineageText(r *lineage.Report, style Style) string {
	s := r.Subject()
	var out strings.Builder
	fmt.Fprintf(&out, "%s  %s  %s\n\n", style.Bold(diag.Safe(s.Name)), diag.Count(len(s.Generations), "generation"),
		style.Dim("(each with its step's class, and its score since the audit)"))
	newFamilyTree(&out, s, style).draw()

	fmt.Fprintf(&out, "\n%s  %s  %s\n", style.verdict(s.Verdict, s.Verdict.String()),
		style.Bold("since the audit"), headline(s.Skill))
	if writeReasons(&out, s.Reasons, style); len(s.Reasons) > 0 {
		out.WriteByte('\n')
	}
	fmt.Fprintf(&out, "  %s  %s\n", style.Dim("steps"), stepCounts(s))
	fmt.Fprintf(&out, "  %s   %s\n", style.Dim("then"), scopeText(s.AuditedScope))
	fmt.Fprintf(&out, "  %s    %s\n", style.Dim("now"), diag.Safe(scopeWithOrigins(s)))
	writeChanges(&out, s.Skill, style)
	if s.Score > 0 {
		fmt.Fprintf(&out, "  %s  %s\n", style.Dim("score"), scoreFormula(s.Skill))
	}
	out.WriteByte('\n')
	writeNotes(&out, r.Notes, style)
	fmt.Fprintf(&out, "%s %s\n", style.Bold("Audit again?"), style.verdict(r.Verdict, r.Verdict.String()))
	return out.String()
}

// familyTree draws today's line straight down, and each merged branch to its right.
type familyTree struct {
	*strings.Builder
	skill    *lineage.Skill
	style    Style
	children map[*lineage.Generation][]*lineage.Generation
	// nameWidth is that of the longest name, and indentWidth that of a branch's indent if there is one.
	nameWidth, indentWidth int
}

func newFamilyTree(out *strings.Builder, s *lineage.Skill, style Style) *familyTree {
	t := &familyTree{Builder: out, skill: s, style: style, children: map[*lineage.Generation][]*lineage.Generation{}}
	for _, g := range s.Generations {
		t.children[g.Before] = append(t.children[g.Before], g)
		t.nameWidth = max(t.nameWidth, utf8.RuneCountInString(generationName(g.ID)))
		if !g.OnMainLine {
			t.indentWidth = 2
		}
	}
	for _, gap := range s.Gaps {
		t.nameWidth = max(t.nameWidth, utf8.RuneCountInString(gap.ID))
	}
	return t
}

func (t *familyTree) draw() {
	t.drawBranches(nil)
	for _, g := range t.skill.Generations {
		if !g.OnMainLine {
			continue
		}
		below := "│ "
		if len(t.children[g]) == 0 {
			below = "  "
		}
		t.drawGaps(g.ID)
		t.drawGeneration(g, "", below)
		t.drawBranches(g)
		for _, fork := range t.skill.Forks {
			if fork.ID == g.ID {
				fmt.Fprintf(t, "┆ %s\n", t.style.Bold(diag.Safe(forkText(fork))))
			}
		}
	}
	t.drawGaps("")
}

func (t *familyTree) drawGaps(before string) {
	for _, gap := range t.skill.Gaps {
		if gap.Before == before {
			fmt.Fprintf(t, "○ %-*s  %s  %s\n", t.nameWidth+t.indentWidth, diag.Safe(cmp.Or(gap.ID, "?")),
				t.style.verdict(drift.Watch, "gap"), diag.Safe(gap.Reason))
		}
	}
}

// drawBranches draws what descends from a generation off the main line. A branch of a branch keeps its depth.
func (t *familyTree) drawBranches(parent *lineage.Generation) {
	pending := slices.DeleteFunc(slices.Clone(t.children[parent]),
		func(g *lineage.Generation) bool { return g.OnMainLine })
	for len(pending) > 0 {
		g, indent := pending[0], "│ "
		if g.Before == parent {
			indent = "├─"
		}
		pending = slices.Concat(t.children[g], pending[1:])
		t.drawGeneration(g, indent, "│   ")
	}
}

func (t *familyTree) drawGeneration(g *lineage.Generation, indent, below string) {
	const classWidth, subjectWidth = len("capability-expanding"), 56
	marker, remark := "●", ""
	if g.Audited {
		marker, remark = t.style.Good("◆"), t.style.Good("audited")+"  "
	}
	name := fmt.Sprintf("%-*s", t.nameWidth+t.indentWidth-utf8.RuneCountInString(indent), generationName(g.ID))
	class := fmt.Sprintf("%-*s", classWidth, g.Class)
	if g.Verdict > drift.No {
		class = t.style.verdict(g.Verdict, class)
	}
	about := t.style.Dim(diag.Safe(strings.TrimSpace(authorship(g) + "  " + diag.Shorten(g.Subject, subjectWidth))))
	t.WriteString(strings.TrimRight(fmt.Sprintf("%s%s %s  %s %3d  %s%s", indent, marker, diag.Safe(name),
		class, g.Cumulative, remark, about), " ") + "\n")
	for _, reason := range g.Reasons {
		fmt.Fprintf(t, "%s  %s %s\n", below, t.style.mark(reason.Verdict), diag.Safe(reason.Message))
	}
	if len(g.Reasons) == 0 && len(g.Changes) > 0 && g.Subject == "" {
		fmt.Fprintf(t, "%s    %s\n", below, t.style.Dim(diag.Safe(changedFiles(g))))
	}
	if g.Before != nil && g.Before.Source == g.Source && g.Source != "chain" && !g.IsPublished &&
		g.Before.Path != g.Path {
		fmt.Fprintf(t, "%s    %s\n", below, t.style.Dim("moved to "+diag.Safe(g.Path)))
	}
}

// generationName shortens a commit's id.
func generationName(id string) string {
	const shortID, fullID = 7, 40
	if len(id) >= fullID && strings.Trim(id, "0123456789abcdef") == "" {
		return id[:shortID]
	}
	return id
}

func authorship(g *lineage.Generation) string {
	day, _, _ := strings.Cut(g.Date, "T")
	return strings.TrimSpace(day + " " + g.Author)
}

func changedFiles(g *lineage.Generation) string {
	names := make([]string, len(g.Changes))
	for i, change := range g.Changes {
		names[i] = change.Name
	}
	return drift.Listed(names)
}

func forkText(fork lineage.Fork) string {
	basis := [...]string{
		lineage.Guess:         fmt.Sprintf("a guess, %d%% alike", fork.Similarity),
		lineage.Identical:     "identical files",
		lineage.Recorded:      "recorded on install",
		lineage.SharedHistory: "shared history",
	}[fork.Basis]
	text := fmt.Sprintf("fork point: %s of %s in %s (%s)", generationName(fork.ID), fork.Path, fork.Source, basis)
	if strings.HasPrefix(fork.Source, clawhub.Prefix) {
		text = fmt.Sprintf("fork point: %s (%s)", fork.ID, strings.Replace(basis, "on install", "by the site", 1))
	}
	if fork.Later > 0 {
		text += "; " + diag.Count(fork.Later, "later generation") + " there"
	}
	return text
}

func stepCounts(s *lineage.Skill) string {
	var counts []string
	for class := drift.Cosmetic; class <= drift.SafetyReducing; class++ {
		if s.Counts[class] > 0 {
			counts = append(counts, fmt.Sprintf("%d %s", s.Counts[class], class))
		}
	}
	if counts == nil {
		return "none"
	}
	return strings.Join(counts, ", ")
}

func scopeWithOrigins(s *lineage.Skill) string {
	names := make([]string, len(s.Origins))
	for i, origin := range s.Origins {
		names[i] = fmt.Sprintf("%s (%s)", origin.Capability, generationName(origin.Generation))
	}
	return scopeText(names)
}
