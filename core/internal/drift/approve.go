package drift

import (
	"slices"

	"github.com/skillvet/skillvet/core/internal/unit"
)

// Approval is the result of approve.
type Approval struct {
	Version int `json:"version"`
	// Lock is the file's path as reports show it.
	Lock   string     `json:"lock"`
	Skills []Approved `json:"skills"`
}

// Approved is one skill's entry in a lock.
type Approved struct {
	Name string `json:"name"`
	Path string `json:"path"`
	// Status says what became of the entry: Added, Changed, Unchanged or Removed.
	Status       string   `json:"status"`
	Capabilities []string `json:"capabilities"`
}

// Approve records the new version of each pair in place of the old, and leaves other entries alone.
func (l *Lock) Approve(pairs []Pair, shownPath string) *Approval {
	approval := &Approval{Version: 1, Lock: shownPath, Skills: unit.Parallel(pairs, func(pair Pair) Approved {
		s := newSkill(pair)
		if pair.New == nil {
			return Approved{s.Name, s.Path, Removed, []string{}}
		}
		if s.Status == Unchanged && s.OldPath != "" {
			s.Status = Changed
		}
		return Approved{s.Name, s.Path, s.Status, pair.New.Scope()}
	})}
	replaced := map[string]bool{}
	var entries []Entry
	for _, pair := range pairs {
		if pair.Old != nil {
			replaced[pair.Old.Key] = true
		}
		if pair.New != nil {
			replaced[pair.New.Key], entries = true, append(entries, Entry{pair.New.Name, pair.New.Key, pair.New.Profile()})
		}
	}
	l.Skills = append(slices.DeleteFunc(l.Skills, func(e Entry) bool { return replaced[e.Path] }), entries...)
	return approval
}
