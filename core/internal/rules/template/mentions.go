package template

import (
	"strconv"
	"strings"

	"github.com/skillvet/skillvet/core/internal/lint"
	"github.com/skillvet/skillvet/core/internal/markdown"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// mentions is how a skill's Markdown points at its own headings, which a fix must not break.
type mentions struct {
	fragments map[string]bool
	// steps counts the times that each number follows the word "step", the headings included.
	steps map[int]int
}

var (
	stepMention = lazyPattern(`(?i)\bsteps?\s+\d+(?:(?:\s|[,&–-]|and|or|to|through)+\d+)*`)
	digits      = lazyPattern(`\d+`)
)

func mentionsIn(s *unit.Unit) mentions {
	type mentionsKey struct{}
	return unit.Memo(s, mentionsKey{}, func() mentions {
		found := mentions{map[string]bool{}, map[int]int{}}
		for _, file := range s.Files() {
			s.With(file, func() {
				if file.IsMarkdown() && file.Markdown() != nil {
					found.add(file)
				}
			})
		}
		return found
	})
}

func (m mentions) add(file *unit.File) {
	for _, link := range file.Markdown().Links {
		if target, fragment, has := strings.Cut(link.Target, "#"); has &&
			(target == "" || strings.HasSuffix(target, unit.SkillFile)) {
			m.fragments[strings.ToLower(fragment)] = true
		}
	}
	for _, mention := range stepMention().FindAllString(file.Text().Text, -1) {
		for _, written := range digits().FindAllString(mention, -1) {
			number, _ := strconv.Atoi(written) // One too large to read is no step's.
			m.steps[number]++
		}
	}
}

func isLinked(p *lint.Pass, heading *markdown.Block) bool {
	return mentionsIn(p.Unit).fragments[markdown.Slug(heading.Title)]
}
