package claim

import (
	"slices"
	"strings"
)

// traits are what a whole skill says about the paths in it.
type traits struct {
	// isAboutSkills marks a skill that writes or audits other skills.
	isAboutSkills bool
	// teachesTool marks a skill without scripts whose commands run in some tool's own checkout.
	teachesTool bool
	// teachesFramework marks a skill about projects that have assets, templates or resources of their own.
	teachesFramework bool
}

func (p *page) profile() *traits {
	if p.traits == nil {
		p.traits = &traits{
			isAboutSkills: p.isAboutSkills(), teachesTool: p.teachesTool(), teachesFramework: p.teachesFramework(),
		}
	}
	return p.traits
}

func (p *page) isAboutSkills() bool {
	// An ordinary skill speaks of "this SKILL.md" or of a sibling's, and seldom of the file as a kind.
	const manyTimes = 4
	asAKind := strings.Count(p.text, "SKILL.md") - strings.Count(p.text, "/SKILL.md") - strings.Count(p.text,
		"his SKILL.md") - strings.Count(p.text, "his `SKILL.md")
	name := strings.FieldsFunc(strings.ToLower(p.owner.Name()), func(r rune) bool { return r < 'a' || r > 'z' })
	if asAKind >= manyTimes || authoredThings.hasAny(name) && authoringWords.hasAny(name) {
		return true
	}
	front := p.owner.Fields()
	return front != nil && containsAny(strings.ToLower(front.Text("description")), authoringPhrases)
}

func (p *page) teachesTool() bool {
	speaksOfScripts := slices.ContainsFunc(p.mentions, func(m *Mention) bool {
		return !m.inFence() && m.topFolder() == "scripts" && hasExtension(m.Path)
	})
	if speaksOfScripts || p.ships("scripts") {
		return false
	}
	// A skill that ships other files was not just copied without its folders.
	return containsAny(p.text, checkoutCommands) || len(p.owner.Files()) > 1 && containsAny(p.text, installCommands)
}

func (p *page) teachesFramework() bool {
	return slices.ContainsFunc(frameworks, func(name string) bool { return strings.Contains(p.text, name) })
}
