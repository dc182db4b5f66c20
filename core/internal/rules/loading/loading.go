// Package loading checks what decides whether any host can load a skill: the file, its
// frontmatter and the presence of a body.
package loading

import (
	"github.com/skillvet/skillvet/core/internal/frontmatter"
	"github.com/skillvet/skillvet/core/internal/lint"
)

// Rules returns the family.
func Rules() []*lint.Rule {
	return []*lint.Rule{
		unreadableSkill(), missingSkillFile(), byteOrderMark(),
		missingFrontmatter(), invalidYAML(), duplicateKey(), truncatedValue(), nonFlatFrontmatter(),
		missingName(), invalidName(), nameMismatch(),
		missingDescription(), descriptionTooLong(), compatibilityTooLong(),
		wrongType(), unknownKey(),
		emptyBody(), bodyTooLong(), unclosedFence(),
	}
}

// onFields runs a check only when the frontmatter is well formed, so one cause gives one finding.
func onFields(check func(*lint.Pass, *frontmatter.Frontmatter)) func(*lint.Pass) {
	return func(p *lint.Pass) {
		if front := p.Unit.Fields(); front != nil {
			check(p, front)
		}
	}
}

func validExample() lint.Example { return lint.ExampleWithText("") }

const (
	exampleName        = "name: sales-report\n"
	exampleDescription = "description: Totals a sales export by region.\n"
)
