// Package audit runs the rules that skill-drift has, and reports in its format. It also reports unclear paths.
package audit

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/lint"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// maxShown is how many findings a report lists.
const maxShown = 500

// Options shapes an audit.
type Options struct {
	// FailOn is the least severity that fails.
	FailOn string
	// Ignore picks the claims to leave out.
	Ignore func(claim string) bool
	// Discover is [unit.Discover], or a stricter form of it.
	Discover func(t *tree.Tree, paths []string, excludes func(string) bool) (*unit.Found, error)
}

// Report is the outcome of an audit, in the shape of its JSON.
type Report struct {
	SkillsFound     int          `json:"skills_found"`
	Totals          Totals       `json:"totals"`
	Findings        []Finding    `json:"findings"`
	IgnoredCount    int          `json:"ignored_count"`
	ParseErrorCount int          `json:"parse_error_count"`
	ParseErrors     []ParseError `json:"parse_errors"`
	Truncated       bool         `json:"truncated"`
	OmittedCount    int          `json:"omitted_count"`
	Verdict         string       `json:"verdict"`
	ExitCode        int          `json:"exit_code"`
	Note            string       `json:"note"`
	// Skipped is absent unless this target could not make a check.
	Skipped []lint.Skipped `json:"skipped,omitempty"`
}

// Totals counts all the findings, shown or not. No count is zero.
type Totals struct {
	Kind     map[string]int `json:"kind"`
	Severity map[string]int `json:"severity"`
}

// Place is a line of a file. Skill is from the audited root, and File from the skill.
type Place struct {
	Skill string `json:"skill"`
	File  string `json:"file"`
	Line  int    `json:"line"`
}

// Finding is a claim that does not hold.
type Finding struct {
	Place
	Kind     string `json:"kind"`
	Claim    string `json:"claim"`
	Severity string `json:"severity"`
	Detail   string `json:"detail"`
}

// ParseError is the first reason why a skill cannot be understood.
type ParseError struct {
	Place
	Detail string `json:"detail"`
}

// Run audits the skills at and below an FS path.
func Run(t *tree.Tree, given string, options Options) (*Report, error) {
	r := &Report{Totals: Totals{map[string]int{}, map[string]int{}}, Findings: []Finding{}, ParseErrors: []ParseError{}}
	root, err := t.Real(given)
	if err != nil || root.Kind != tree.Dir {
		detail := diag.Quote(t.Show(given)) + " is not a folder"
		if err != nil {
			detail += ": " + diag.Cause(err)
		}
		r.ParseErrors = append(r.ParseErrors, ParseError{Place{".", unit.SkillFile, 1}, detail})
		r.conclude(options)
		return r, nil
	}
	found, err := options.Discover(t, []string{root.Path}, nil)
	if err != nil {
		return nil, err
	}
	audited, names := restrictToRoot(found, root.Path)
	rules, err := plan(audited)
	if err != nil {
		return nil, err
	}
	result, err := lint.Run(context.Background(), found, rules)
	if err != nil {
		return nil, err
	}
	r.SkillsFound, r.Skipped = result.Summary.Skills, result.Skipped
	r.classify(result.Unmerged, names)
	r.conclude(options)
	return r, nil
}

// restrictToRoot keeps what was found through the root, and makes its paths resolve from there. It returns
// the FS paths to audit, and what to call each skill, by its shown path.
func restrictToRoot(found *unit.Found, root string) (audited map[string]bool, names map[string]string) {
	audited, names = map[string]bool{}, map[string]string{}
	found.Others = nil
	found.Skills = slices.DeleteFunc(found.Skills, func(l *unit.Location) bool {
		return !tree.Within(root, l.Dir) && len(l.Aliases) == 0
	})
	for _, location := range found.Skills {
		dir := location.Dir
		if !tree.Within(root, dir) {
			dir = location.Aliases[0].Dir
		}
		if location.Root = root; tree.Within(root, location.Repo) {
			location.Repo = root
		}
		audited[location.MainPath()], names[location.Path()] = true, tree.Rel(root, dir)
	}
	for _, stray := range found.Strays {
		audited[stray.Path], names[stray.Tree.Show(stray.Path)] = true, tree.Rel(root, stray.Path)
	}
	return audited, names
}

// classify divides the rules' findings, which are in order of line, into parse errors and the kinds.
func (r *Report) classify(findings []diag.Finding, names map[string]string) {
	unparsed := map[string]bool{}
	for _, f := range findings {
		place, as := Place{names[f.Skill], path.Base(f.Path), f.Line}, kinds[f.Rule]
		if f.Path == f.Skill {
			place.File = unit.SkillFile
		}
		if f.Expected != "" || strings.HasPrefix(f.Suggestion, "the repository has") {
			f.Message += "; " + f.Suggestion
		}
		switch {
		case as.name != "":
			r.Findings = append(r.Findings, Finding{place, as.name, cmp.Or(as.claim, f.Claim), as.severity, f.Message})
		case !unparsed[place.Skill]:
			unparsed[place.Skill] = true
			r.ParseErrors = append(r.ParseErrors, ParseError{place, f.Message})
		}
	}
	r.Findings = slices.DeleteFunc(r.Findings, func(f Finding) bool {
		return f.Kind == noFrontmatter && unparsed[f.Skill]
	})
	compare := func(a, b Finding) int {
		return cmp.Or(cmp.Compare(a.Skill, b.Skill), a.Line-b.Line, cmp.Compare(a.Kind, b.Kind),
			cmp.Compare(a.Claim, b.Claim))
	}
	slices.SortStableFunc(r.Findings, compare)
	r.Findings = slices.CompactFunc(r.Findings, func(a, b Finding) bool { return compare(a, b) == 0 })
	slices.SortFunc(r.ParseErrors, func(a, b ParseError) int { return cmp.Compare(a.Skill, b.Skill) })
}

// conclude counts every finding, gives the verdict, and only then cuts the list short.
func (r *Report) conclude(options Options) {
	all := len(r.Findings)
	r.Findings = slices.DeleteFunc(r.Findings, func(f Finding) bool { return options.Ignore(f.Claim) })
	r.IgnoredCount, r.ParseErrorCount = all-len(r.Findings), len(r.ParseErrors)
	for _, f := range r.Findings {
		r.Totals.Kind[f.Kind]++
		r.Totals.Severity[f.Severity]++
	}
	switch {
	case r.ParseErrorCount > 0 || r.Totals.Severity[High] > 0 || r.Totals.Severity[options.FailOn] > 0:
		r.Verdict, r.ExitCode = "FAIL", 2
	case len(r.Findings) > 0:
		r.Verdict, r.ExitCode = "WARN", 1
	default:
		r.Verdict = "PASS"
	}
	if r.SkillsFound == 0 && r.ParseErrorCount == 0 {
		r.Note = "no skills found"
	}
	r.OmittedCount = max(len(r.Findings)-maxShown, 0)
	r.Truncated, r.Findings = r.OmittedCount > 0, r.Findings[:len(r.Findings)-r.OmittedCount]
}
