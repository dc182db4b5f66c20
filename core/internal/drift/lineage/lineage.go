// Package lineage traces one skill through its generations: in git history, in an explicit chain,
// among the versions that a marketplace has published, and back to where it was copied from.
package lineage

import (
	"fmt"
	"slices"

	"github.com/skillvet/skillvet/core/internal/clawhub"
	"github.com/skillvet/skillvet/core/internal/drift"
	"github.com/skillvet/skillvet/core/internal/drift/version"
	"github.com/skillvet/skillvet/core/internal/git"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// Report is the result of lineage. It has the shape of a [drift.Report] with one skill or plugin.
type Report struct {
	Version    int                `json:"version"`
	Verdict    drift.Verdict      `json:"verdict"`
	Threshold  int                `json:"threshold"`
	Skills     []*Skill           `json:"skills"`
	Plugins    []*Skill           `json:"plugins"`
	Unexamined []drift.Unexamined `json:"unexamined"`
	Notes      []string           `json:"notes"`
}

// Subject returns the skill or plugin that was traced.
func (r *Report) Subject() *Skill { return slices.Concat(r.Skills, r.Plugins)[0] }

// Skill is the drift from the audited generation to today's, and the way there.
type Skill struct {
	*drift.Skill
	// Counts holds the number of steps of each class since the audited generation.
	Counts       map[drift.Class]int `json:"counts"`
	AuditedScope []string            `json:"audited_scope"`
	Scope        []string            `json:"scope"`
	Origins      []Origin            `json:"origins"`
	Forks        []Fork              `json:"forks"`
	// Gaps are the published versions that could not be read, oldest first.
	Gaps []Gap `json:"gaps"`
	// Generations has parents before their children, and today's last.
	Generations []*Generation `json:"generations"`
}

// Origin names the generation that brought one of today's capabilities.
type Origin struct {
	Capability string `json:"capability"`
	Generation string `json:"generation"`
}

// Generation is one version, and the step to it from its parent.
type Generation struct {
	// ID is a commit, [WorkingTree], a published version, or a version of a chain as it was typed.
	ID string `json:"id"`
	// Parent is an ID, or empty.
	Parent string `json:"parent"`
	// Source is "git", "chain", [WorkingTree], "clawhub:OWNER/SLUG", or an upstream as it was typed.
	Source  string `json:"source"`
	Path    string `json:"path"`
	Author  string `json:"author"`
	Date    string `json:"date"`
	Subject string `json:"subject"`
	Audited bool   `json:"audited"`

	Class   drift.Class      `json:"class"`
	Score   int              `json:"score"`
	Verdict drift.Verdict    `json:"verdict"`
	Reasons []drift.Reason   `json:"reasons"`
	Gained  []drift.Evidence `json:"gained"`
	Lost    []drift.Evidence `json:"lost"`
	Changes []drift.Change   `json:"changes"`
	// Cumulative is the score against the audited version. It is 0 up to that one.
	Cumulative int `json:"cumulative_score"`

	// Before is the parent, and OnMainLine tells that today's generation descends from this one.
	Before     *Generation `json:"-"`
	OnMainLine bool        `json:"-"`
	// IsPublished tells that the generation comes from a marketplace.
	IsPublished bool `json:"-"`

	version  *version.Version
	repo     *git.Repo
	revision *git.Revision
}

// WorkingTree is the ID and source of a generation that is not committed.
const WorkingTree = "working tree"

// Trace is a skill's generations, before they are judged.
type Trace struct {
	// Notes say where the chain is incomplete.
	Notes []string
	// Published is the skill's present name on the site that it was traced on, if any.
	Published clawhub.Name

	reader      *version.Reader
	generations []*Generation
	forks       []Fork
	gaps        []Gap
	// doubts keep the verdict from being NO.
	doubts []string
	// audited is nil until one is chosen. Its version may be of no generation.
	audited *version.Version
	// approved is the lock's version, if that chose the audited generation.
	approved *version.Version
}

// FromChain traces versions in the order given, each under the name at the same index.
func FromChain(reader *version.Reader, versions []*version.Version, names []string) *Trace {
	t := &Trace{reader: reader}
	for i, v := range versions {
		t.extend(&Generation{ID: names[i], Source: "chain", version: v})
	}
	return t
}

func (t *Trace) extend(g *Generation) {
	if len(t.generations) > 0 {
		g.Before = t.today()
	}
	t.generations = append(t.generations, g)
}

func (t *Trace) today() *Generation { return t.generations[len(t.generations)-1] }

// ancestry returns a generation and all that it descends from, oldest first.
func ancestry(g *Generation) []*Generation {
	var line []*Generation
	for ; g != nil; g = g.Before {
		line = append(line, g)
	}
	slices.Reverse(line)
	return line
}

func idsOf(generations []*Generation) map[string]bool {
	ids := make(map[string]bool, len(generations))
	for _, g := range generations {
		ids[g.ID] = true
	}
	return ids
}

// Report judges each step, and the whole way from the audited version: the first, unless another was chosen.
func (t *Trace) Report(threshold int) *Report {
	line := ancestry(t.today())
	isGuessed := t.audited == nil
	if isGuessed {
		t.audited = line[0].version
	}
	for _, g := range line {
		g.OnMainLine = true
	}
	since := slices.IndexFunc(t.generations, func(g *Generation) bool { return g.version == t.audited })
	s := &Skill{
		Skill: drift.Compare(version.Pair{Old: t.audited, New: t.today().version}, threshold),
		Counts: map[drift.Class]int{
			drift.Cosmetic: 0, drift.Functional: 0, drift.CapabilityExpanding: 0, drift.SafetyReducing: 0,
		},
		AuditedScope: t.audited.Scope(), Scope: t.today().version.Scope(),
		Forks: append([]Fork{}, t.forks...), Gaps: append([]Gap{}, t.gaps...),
	}
	if t.approved != nil {
		// A commit lacks the installer's records around the skill, which the lock has seen.
		s.AddSourceReasons(drift.Compare(version.Pair{Old: t.approved, New: t.today().version}, threshold))
	}
	s.Generations = unit.Parallel(t.generations, func(g *Generation) *Generation { return g.judged(threshold) })
	unit.Parallel(t.generations[since+1:], func(g *Generation) int {
		if g.Cumulative = s.Score; g != t.today() {
			g.Cumulative = drift.Compare(version.Pair{Old: t.audited, New: g.version}, threshold).Score
		}
		return g.Cumulative
	})
	for i, g := range t.generations {
		if g.Audited = i == since; i > since && g.Before != nil {
			s.Counts[g.Class]++
		}
	}
	s.Origins = origins(line)
	for _, gap := range t.gaps {
		s.Unexamined = append(s.Unexamined, drift.Unexamined{Path: gap.name(), Reason: gap.Reason})
	}
	if len(t.gaps) == 1 {
		s.doubt(t.gaps[0].message())
	} else if len(t.gaps) > 1 {
		s.doubt(fmt.Sprintf("there are %d gaps where versions were not read", len(t.gaps)))
	}
	for _, doubt := range t.doubts {
		s.doubt(doubt)
	}

	if first := line[0]; first.repo != nil && first.repo.IsCutOff(first.ID) {
		t.Notes = append(t.Notes, `the clone is shallow, so earlier generations are missing; run "git fetch --unshallow"`)
		if isGuessed {
			s.doubt("the history is cut off, so the first generation shown may not be the audited one")
		}
	} else if isGuessed && first.ID == WorkingTree {
		s.doubt("there is no earlier version to compare with")
	}
	r := &Report{
		Version: 1, Verdict: s.Verdict, Threshold: threshold, Skills: []*Skill{s}, Plugins: []*Skill{},
		Unexamined: s.Unexamined, Notes: append(append([]string{}, t.Notes...), s.Notes...),
	}
	if s.IsPlugin {
		r.Skills, r.Plugins = r.Plugins, r.Skills
	}
	return r
}

// doubt keeps an incomplete chain from passing as NO.
func (s *Skill) doubt(message string) {
	s.Verdict = max(s.Verdict, drift.Watch)
	s.Reasons = append(s.Reasons, drift.Reason{
		Verdict: drift.Watch, Kind: "incomplete", Message: message, Places: []drift.Place{},
	})
}

func (g *Generation) judged(threshold int) *Generation {
	g.Path = g.version.Path
	if g.Before == nil {
		g.Reasons, g.Gained, g.Lost, g.Changes = []drift.Reason{}, []drift.Evidence{}, []drift.Evidence{}, []drift.Change{}
		return g
	}
	step := drift.Compare(version.Pair{Old: g.Before.version, New: g.version}, threshold)
	g.Parent, g.Class, g.Score, g.Verdict = g.Before.ID, step.Class, step.Score, step.Verdict
	g.Reasons, g.Gained, g.Lost, g.Changes = step.Reasons, step.Gained, step.Lost, step.Changes
	return g
}

// origins finds, for each capability of the last generation, the one since which it has always been there.
func origins(line []*Generation) []Origin {
	found := []Origin{}
	for _, name := range line[len(line)-1].version.Scope() {
		first := len(line) - 1
		for first > 0 && slices.Contains(line[first-1].version.Scope(), name) {
			first--
		}
		found = append(found, Origin{name, line[first].ID})
	}
	return found
}
