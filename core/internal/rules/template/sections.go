package template

import (
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/lint"
)

// section is one level-2 heading of a template.
type section struct {
	Title string `toml:"title" json:"title" required:"true"`
	// Presence is optional when empty.
	Presence string `toml:"presence" json:"presence,omitempty" oneof:"required advised optional"`
	// Role hands the section's contents to the overview, constraints or workflow rules.
	Role string `toml:"role" json:"role,omitempty" oneof:"overview constraints workflow"`
	// Aliases are as good as the title, and Synonyms are to be renamed to it.
	Aliases  []string `toml:"aliases" json:"aliases,omitempty"`
	Synonyms []string `toml:"synonyms" json:"synonyms,omitempty"`
}

// The presences and roles that rules ask for.
const (
	required = "required"
	advised  = "advised"

	overview    = "overview"
	constraints = "constraints"
	workflow    = "workflow"
)

// sectionsRule is the rule whose options hold the template, so that a team defines it in one place.
const sectionsRule = "missing-section"

type sectionsOptions struct {
	Sections []section `toml:"sections" doc:"the level-2 sections in order, for every template rule; each has a title, and may have a presence (required, advised, optional), a role (overview, constraints, workflow), aliases and synonyms"` //nolint:lll // A tag cannot be broken.
}

var defaultSections = []section{
	{
		Title: "Overview", Presence: required, Role: overview, Synonyms: []string{
			"What it does", "Summary", "Description", "Intro", "Introduction",
		},
	},
	{Title: "When to use this skill", Presence: required, Synonyms: []string{"When to use", "Triggers"}},
	{Title: "Constraints", Presence: required, Role: constraints},
	{Title: "Inputs", Presence: advised, Synonyms: []string{"Input"}},
	{Title: "Output", Presence: advised, Synonyms: []string{"Outputs", "Output Format"}},
	{
		Title: "Workflow", Presence: required, Role: workflow, Synonyms: []string{
			"Process", "Steps", "How it works", "Procedure", "Usage",
		},
	},
	{
		Title: "Reference files", Aliases: []string{"References"}, Synonyms: []string{
			"Reference", "Resources", "Bundled resources", "Files",
		},
	},
}

func sectionsOf(p *lint.Pass) []section {
	options, configured := p.Plan.Settings(p.Unit.Main.Path)[sectionsRule].Options.(sectionsOptions)
	if !configured {
		return defaultSections
	}
	return options.Sections
}

// likeness is how closely a heading names a section. Greater is closer.
type likeness uint8

const (
	unrelated likeness = iota
	synonym
	respelt // another case, or with emphasis or a colon
	exact
)

// compare says how closely a heading names the section, and what it should read.
func (s *section) compare(heading string) (likeness, string) {
	if heading == s.Title || slices.Contains(s.Aliases, heading) {
		return exact, heading
	}
	bare := strings.Trim(heading, "*_: ")
	isSame := func(title string) bool { return strings.EqualFold(title, bare) }
	if isSame(s.Title) {
		return respelt, s.Title
	}
	if i := slices.IndexFunc(s.Aliases, isSame); i >= 0 {
		return respelt, s.Aliases[i]
	}
	if slices.ContainsFunc(s.Synonyms, isSame) {
		return synonym, s.Title
	}
	return unrelated, ""
}
