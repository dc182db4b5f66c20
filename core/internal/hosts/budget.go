package hosts

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"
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
	// Rough marks a budget that is known only approximately.
	Rough bool
	// Overflow completes a sentence about the host.
	Overflow string
	Source   *Source
}

// Budget is how much of a host's listing a collection takes, in characters.
type Budget struct {
	Host  string `json:"host"`
	Used  int    `json:"used"`
	Limit int    `json:"limit"`
	Unit  string `json:"unit"`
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

// cost is the length of a skill's entry, or 0 when the host does not list it.
func (p *Profile) cost(r *reading, name, file string) int {
	if p.Knows("disable-model-invocation") && p.isTrue(r, "disable-model-invocation") {
		return 0
	}
	description := utf8.RuneCountInString(r.textOf("description"))
	if p.Knows("when_to_use") {
		description += utf8.RuneCountInString(r.textOf("when_to_use"))
	}
	cost := p.Listing.Overhead + utf8.RuneCountInString(name) + min(description, cmp.Or(p.Listing.CutAt, description))
	if p.Listing.WithPath {
		cost += utf8.RuneCountInString(file)
	}
	return cost
}

// isTrue reports whether a key is on, in any spelling that the host takes.
func (p *Profile) isTrue(r *reading, key string) bool {
	value := strings.ToLower(r.textOf(key))
	return value == "true" || slices.Contains(p.Values[key], value) && slices.Contains([]string{"yes", "on", "1"}, value)
}

func (p *Profile) budget(rows []Row, contextTokens int) Budget {
	listing := p.Listing
	budget := Budget{
		Host: p.Name, Limit: listing.Characters, Unit: "characters", MaxSkills: listing.Skills, Estimate: listing.Rough,
		Effect: listing.Overflow, Largest: []Cost{},
	}
	if listing.Percent > 0 {
		budget.Limit, budget.Estimate, budget.ContextTokens = contextTokens*charactersPerToken*listing.Percent/100, true, contextTokens
	}
	// Copies of a skill, kept for several hosts or plugins, are installed once.
	listed := map[string]bool{}
	for _, row := range rows {
		if cost := row.costs[p.Name]; cost > 0 && !listed[row.Name] {
			listed[row.Name] = true
			budget.Used, budget.Largest = budget.Used+cost, append(budget.Largest, Cost{row.Path, cost})
		}
	}
	budget.Skills = len(listed)
	budget.Overflows = budget.Used > budget.Limit || listing.Skills > 0 && budget.Skills > listing.Skills
	slices.SortStableFunc(budget.Largest, func(a, b Cost) int { return b.Cost - a.Cost })
	budget.Largest = budget.Largest[:min(largestShown, len(budget.Largest))]
	return budget
}
