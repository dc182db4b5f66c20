package drift

import (
	"maps"
	"path"
	"slices"

	"github.com/skillvet/skillvet/core/internal/drift/version"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// Report is the result of diff and verify.
type Report struct {
	Version int `json:"version"`
	// Verdict is the gravest of the skills' and the plugins'.
	Verdict   Verdict  `json:"verdict"`
	Threshold int      `json:"threshold"`
	Skills    []*Skill `json:"skills"`
	Plugins   []*Skill `json:"plugins"`
	// Unexamined holds that of every skill and plugin, and then what belongs to none of them.
	Unexamined []Unexamined `json:"unexamined"`
	// Notes say what else the reader should know. They do not affect the verdict.
	Notes []string `json:"notes"`

	// Outside is the part of Unexamined that belongs to no skill or plugin.
	Outside []Unexamined `json:"-"`
}

// Unexamined is a path that may matter and was not read.
type Unexamined struct {
	Path   string `json:"path"`
	Reason string `json:"reason"`
}

// NewReport compares each pair. A score above the threshold is YES.
func NewReport(pairs []version.Pair, threshold int, notes ...string) *Report {
	r := &Report{
		Version: 1, Threshold: threshold, Skills: []*Skill{}, Plugins: []*Skill{},
		Unexamined: []Unexamined{}, Notes: append([]string{}, notes...),
	}
	var litter []string
	for i, s := range unit.Parallel(pairs, func(pair version.Pair) *Skill { return Compare(pair, threshold) }) {
		if s.IsPlugin {
			r.Plugins = append(r.Plugins, s)
		} else {
			r.Skills = append(r.Skills, s)
		}
		r.Verdict = max(r.Verdict, s.Verdict)
		r.Unexamined, r.Notes = append(r.Unexamined, s.Unexamined...), append(r.Notes, s.Notes...)
		if v := pairs[i].New; v != nil {
			for _, name := range slices.Sorted(maps.Keys(v.Litter)) {
				litter = append(litter, path.Join(v.Path, name))
			}
		}
	}
	if len(litter) > 0 {
		r.Notes = append(r.Notes, "left out as litter that nothing refers to: "+Listed(litter))
	}
	return r
}

// Diff compares two collections that the user named, given their pairs.
func Diff(before, after *version.Collection, pairs []version.Pair, threshold int) *Report {
	r := NewReport(pairs, threshold, slices.Compact(slices.Concat(before.Notes, after.Notes))...)
	if len(after.Versions) == 0 && after.HasFiles {
		r.addOutside(Yes, after.Path, "it holds no skill or plugin, so none of its files was read")
		return r
	}
	for _, file := range after.ChangedOutside(before) {
		r.addOutside(Watch, file.Path, file.Reason)
	}
	return r
}

func (r *Report) addOutside(verdict Verdict, name, reason string) {
	entry := Unexamined{Path: name, Reason: reason}
	r.Verdict, r.Unexamined, r.Outside = max(r.Verdict, verdict), append(r.Unexamined, entry), append(r.Outside, entry)
}

// Units returns the skills and then the plugins.
func (r *Report) Units() []*Skill { return slices.Concat(r.Skills, r.Plugins) }

// HasChange reports whether anything was changed, added or removed.
func (r *Report) HasChange() bool {
	return len(r.Outside) > 0 || slices.ContainsFunc(r.Units(), func(s *Skill) bool { return s.Status != Unchanged })
}
