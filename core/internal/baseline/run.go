package baseline

import (
	"cmp"
	"path"
	"slices"

	"golang.org/x/text/unicode/norm"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/lint"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// Run is a finished check. It knows what it looked at, so that a check of one skill neither calls
// the others' entries stale nor drops them.
type Run struct {
	plan   *lint.Plan
	result *lint.Result
	// checked maps each path that was checked, from the root of its repository, to that root.
	checked map[string]string
	// pickedSkills is set when only single skills and files were given.
	pickedSkills bool
	rules        map[string]*lint.Rule
}

// NewRun describes the check of some FS paths.
func NewRun(t *tree.Tree, paths []string, found *unit.Found, plan *lint.Plan, result *lint.Result) *Run {
	r := &Run{plan: plan, result: result, checked: map[string]string{}, rules: map[string]*lint.Rule{}}
	isSkill := map[string]bool{}
	for _, location := range found.Skills {
		r.checked[norm.NFC.String(tree.Rel(location.Repo, location.Dir))], isSkill[location.Dir] = location.Repo, true
	}
	r.pickedSkills = true
	for _, name := range paths {
		if target, err := t.Real(name); err == nil {
			repo := unit.RepositoryOf(t, target.Path)
			if target.Kind != tree.Dir {
				repo = unit.RepositoryOf(t, path.Dir(target.Path))
			}
			r.checked[norm.NFC.String(tree.Rel(repo, target.Path))] = repo
			r.pickedSkills = r.pickedSkills && (target.Kind != tree.Dir || isSkill[target.Path])
		}
	}
	for _, rule := range plan.Rules {
		r.rules[rule.Name] = rule
	}
	return r
}

// locate returns the FS path of an entry's file, if the run looked there.
func (r *Run) locate(entry lint.BaselineEntry) (string, bool) {
	for at := path.Clean("./" + norm.NFC.String(entry.Path)); ; at = path.Dir(at) {
		if repo, ok := r.checked[at]; ok {
			return path.Join(repo, entry.Path), true
		}
		if at == "." {
			return "", false
		}
	}
}

// split sorts entries into those of which the run can say whether they still hold, and the rest.
func (r *Run) split(entries []lint.BaselineEntry) (seen, unseen []lint.BaselineEntry) {
	// The other party to a duplicate may be among the skills that were left out.
	partial := r.pickedSkills || slices.ContainsFunc(entries, func(entry lint.BaselineEntry) bool {
		_, looked := r.locate(entry)
		return !looked
	})
	for _, entry := range entries {
		_, looked := r.locate(entry)
		skipped := slices.ContainsFunc(r.result.Skipped, func(s lint.Skipped) bool { return s.Rule == entry.Rule })
		if rule := r.rules[entry.Rule]; !looked || skipped || partial && rule != nil && rule.Compares() {
			unseen = append(unseen, entry)
		} else {
			seen = append(seen, entry)
		}
	}
	return seen, unseen
}

// Record returns the baseline that accepts the run's findings, and keeps the entries of an earlier
// one, which may be nil, that the run knows nothing about.
func (r *Run) Record(earlier *File) *File {
	file := &File{Version: version, Findings: []lint.BaselineEntry{}}
	for i := range r.result.Unmerged {
		finding := &r.result.Unmerged[i]
		if r.isRepeat(finding) {
			continue
		}
		file.Findings = append(file.Findings, lint.BaselineEntry{
			Path: finding.PathInRepo, Rule: finding.Rule, Claim: finding.Claim, Fingerprint: finding.Fingerprint,
		})
	}
	if earlier != nil {
		_, unseen := r.split(earlier.Findings)
		file.Findings = append(file.Findings, unseen...)
	}
	// No line takes part in the order, so moving text leaves the file as it is.
	slices.SortFunc(file.Findings, func(a, b lint.BaselineEntry) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Claim, b.Claim),
			cmp.Compare(a.Fingerprint, b.Fingerprint))
	})
	file.Findings = slices.Compact(file.Findings)
	return file
}

// isRepeat reports whether a finding is a further place of a claim, which the entry for the first covers.
func (r *Run) isRepeat(finding *diag.Finding) bool {
	return r.rules[finding.Rule].OncePerClaim && finding.Fingerprint != lint.FirstFingerprint(finding)
}

// Apply silences the findings that a baseline accepts, and says so in the result.
func (r *Run) Apply(file *File, shown string) {
	effect := &lint.BaselineEffect{Path: shown, Silenced: []string{}, Stale: []lint.BaselineEntry{}}
	accepted, matched := map[string]bool{}, map[string]bool{}
	entries := r.respell(file.Findings)
	for _, entry := range entries {
		accepted[entry.Fingerprint] = true
	}
	for _, finding := range r.result.Silence(func(finding *diag.Finding) bool {
		return accepted[finding.Fingerprint] || r.isRepeat(finding) && accepted[lint.FirstFingerprint(finding)]
	}) {
		effect.Matched++
		matched[finding.Fingerprint] = true
		if r.rules[finding.Rule].Guards() && !slices.Contains(effect.Silenced, finding.Rule) {
			effect.Silenced = append(effect.Silenced, finding.Rule)
		}
	}
	seen, _ := r.split(entries)
	for _, entry := range seen {
		if name, _ := r.locate(entry); !matched[entry.Fingerprint] && r.plan.Applies(entry.Rule, name) {
			effect.Stale = append(effect.Stale, entry)
		}
	}
	r.result.Baseline = effect
}
