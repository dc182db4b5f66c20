package hosts

import (
	"cmp"
	"slices"
	"unicode/utf8"

	"github.com/skillvet/skillvet/core/internal/unit"
)

// DefaultContextTokens is the context size that budgets assume unless told another.
const DefaultContextTokens = 200_000

const (
	// charactersPerToken is the figure that Codex itself uses.
	charactersPerToken = 4
	// largestShown is how many of the costliest skills a budget names.
	largestShown = 5
)

// Listing is the room that a host gives to the names and descriptions that it shows the model.
type Listing struct {
	// Either Characters is the budget, or Percent of the context is.
	Characters, Percent int
	// Skills limits the number of entries, when set.
	Skills int
	// Overhead is the characters around each entry, and WithPath adds the path of SKILL.md.
	Overhead int
	WithPath bool
	// CutAt is the most characters of one description that are listed, when set.
	CutAt int
	// InBytes says that the budget counts bytes of UTF-8, not characters.
	InBytes bool
	// NamesByDefault says that the host lists no descriptions until it is set to.
	NamesByDefault bool
	// Rough marks a budget that is known only approximately.
	Rough bool
	// Overflow completes a sentence about the host.
	Overflow string
	Source   *Source
}

// Budget is how much of a host's listing a collection takes.
type Budget struct {
	Host  string `json:"host"`
	Used  int    `json:"used"`
	Limit int    `json:"limit"`
	Unit  string `json:"unit"`
	// WithoutDescriptions is the part of Used that remains, for a host that by default lists no descriptions.
	WithoutDescriptions int `json:"without_descriptions,omitempty"`
	// Skills counts the entries, and MaxSkills is the host's limit on them, if it has one.
	Skills    int `json:"skills"`
	MaxSkills int `json:"max_skills,omitempty"`
	// Estimate marks a Limit that is rough, or that rests on a context of ContextTokens.
	Estimate      bool `json:"estimate"`
	ContextTokens int  `json:"context_tokens,omitempty"`
	Overflows     bool `json:"overflows"`
	// Effect is what the host does when the listing overflows.
	Effect  string `json:"effect"`
	Largest []Cost `json:"largest"`
}

// Cost is what one skill takes of a listing.
type Cost struct {
	Path string `json:"path"`
	Cost int    `json:"cost"`
}

// Limit returns the budget for a context of so many tokens.
func (l *Listing) Limit(contextTokens int) int {
	return cmp.Or(l.Characters, contextTokens*charactersPerToken*l.Percent/100)
}

// Unit names what the budget counts.
func (l *Listing) Unit() string {
	if l.InBytes {
		return "bytes"
	}
	return "characters"
}

// Entry is what one skill takes of a listing, in the listing's unit.
type Entry struct {
	// Name covers all that is listed besides the description.
	Name, Description int
}

// Entry measures a skill that is listed under a name. It is zero when the host does not list it.
func (p *Profile) Entry(s *unit.Unit, name string) Entry {
	if p.Listing == nil || p.HiddenFromModel(s) != nil {
		return Entry{}
	}
	r, length := read(s), utf8.RuneCountInString
	if p.Listing.InBytes {
		length = func(text string) int { return len(text) }
	}
	description := []rune(r.textOf("description"))
	if p.Knows("when_to_use") {
		description = append(description, []rune(r.textOf("when_to_use"))...)
	}
	description = description[:min(len(description), cmp.Or(p.Listing.CutAt, len(description)))]
	entry := Entry{p.Listing.Overhead + length(name), length(string(description))}
	if p.Listing.WithPath {
		entry.Name += length(s.Main.Shown())
	}
	return entry
}

func (p *Profile) budget(rows []Row, contextTokens int) Budget {
	listing := p.Listing
	budget := Budget{
		Host: p.Name, Limit: listing.Limit(contextTokens), Unit: listing.Unit(), MaxSkills: listing.Skills,
		Estimate: listing.Rough, Effect: listing.Overflow, Largest: []Cost{},
	}
	if listing.Percent > 0 {
		budget.Estimate, budget.ContextTokens = true, contextTokens
	}
	// Copies of a skill, kept for several hosts or plugins, are installed once.
	listed := map[string]bool{}
	for _, row := range rows {
		entry := row.entries[p.Name]
		if entry == (Entry{}) || listed[row.Name] {
			continue
		}
		listed[row.Name] = true
		cost := entry.Name + entry.Description
		budget.Used, budget.Largest = budget.Used+cost, append(budget.Largest, Cost{row.Path, cost})
		if listing.NamesByDefault {
			budget.WithoutDescriptions += entry.Name
		}
	}
	budget.Skills = len(listed)
	budget.Overflows = budget.Used > budget.Limit || listing.Skills > 0 && budget.Skills > listing.Skills
	slices.SortStableFunc(budget.Largest, func(a, b Cost) int { return b.Cost - a.Cost })
	budget.Largest = budget.Largest[:min(largestShown, len(budget.Largest))]
	return budget
}
