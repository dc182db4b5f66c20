package drift

import (
	"cmp"
	"slices"
)

// Verdict answers whether to audit again. Greater is worse.
type Verdict uint8

// The verdicts.
const (
	No Verdict = iota
	Watch
	Yes
)

func (v Verdict) String() string { return [...]string{"NO", "WATCH", "YES"}[v] }

// MarshalText writes the verdict's name.
func (v Verdict) MarshalText() ([]byte, error) { return []byte(v.String()), nil }

// Class is the kind of a change. Greater is more severe.
type Class uint8

// The classes. Original is only for a generation that has no parent.
const (
	Original Class = iota
	Cosmetic
	Functional
	CapabilityExpanding
	SafetyReducing
)

func (c Class) String() string {
	return [...]string{"original", "cosmetic", "functional", "capability-expanding", "safety-reducing"}[c]
}

// MarshalText writes the class's name.
func (c Class) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

// The statuses of a skill or a file. Only a file is Moved.
const (
	Unchanged = "unchanged"
	Changed   = "changed"
	Added     = "added"
	Removed   = "removed"
	Moved     = "moved"
)

// Skill is how one skill or plugin drifted. Its paths are as reports show them, and no list is nil.
type Skill struct {
	Name string `json:"name"`
	Path string `json:"path"`
	// OldName and OldPath are set where they differ.
	OldName string `json:"old_name,omitempty"`
	OldPath string `json:"old_path,omitempty"`
	Status  string `json:"status"`
	// Class is Cosmetic for an unchanged skill.
	Class   Class   `json:"class"`
	Score   int     `json:"score"`
	Verdict Verdict `json:"verdict"`
	// Reasons are the grounds of the verdict, the gravest first.
	Reasons []Reason `json:"reasons"`
	Parts   []Part   `json:"score_parts"`

	Gained []Evidence `json:"gained"`
	Lost   []Evidence `json:"lost"`

	NewHosts         []string `json:"new_hosts"`
	NewDependencies  []string `json:"new_dependencies"`
	LostDependencies []string `json:"lost_dependencies"`
	Changes          []Change `json:"changes"`
	// Unexamined are the changed files that were not read.
	Unexamined []Unexamined `json:"unexamined"`

	// Notes go into those of the report.
	Notes    []string `json:"-"`
	IsPlugin bool     `json:"-"`
}

func (s *Skill) sortReasons() {
	slices.SortStableFunc(s.Reasons, func(a, b Reason) int { return cmp.Compare(b.Verdict, a.Verdict) })
}

func (s *Skill) sortChanges() {
	slices.SortStableFunc(s.Changes, func(a, b Change) int {
		return cmp.Or(cmp.Compare(b.Class, a.Class), cmp.Compare(a.Name, b.Name))
	})
}

// Reason is one ground for auditing again.
type Reason struct {
	Verdict Verdict `json:"verdict"`
	Kind    string  `json:"kind"`
	Message string  `json:"message"`
	Places  []Place `json:"places"`
}

// Place is a line that shows something. Line is 0 for a whole file.
type Place struct {
	Path string `json:"path"`
	Line int    `json:"line"`
	Text string `json:"evidence"`
	// Old tells that the line is in the older version.
	Old bool `json:"old,omitempty"`
}

// Evidence is a capability or grant that was gained or lost.
type Evidence struct {
	Capability string `json:"capability"`
	Detail     string `json:"detail"`
	Light      bool   `json:"light"`
	Place
}

// Change is what became of one file.
type Change struct {
	Path string `json:"path"`
	// Name is the path from the skill's folder.
	Name    string `json:"-"`
	Status  string `json:"status"`
	Class   Class  `json:"class"`
	Summary string `json:"summary"`
}
