package drift

import (
	"cmp"
	"fmt"
	"path"
	"strings"

	"github.com/skillvet/skillvet/core/internal/capability/lex"
	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/drift/normalize"
)

// describeFiles lists the changed files. Where both versions' files are at hand, it counts lines and recognises typos.
func (c *comparison) describeFiles() {
	for _, change := range c.files.list {
		name := cmp.Or(change.to, change.from)
		owner := c.pair.New
		if change.to == "" {
			owner = c.pair.Old
		}
		summary := c.summarise(change)
		c.Class = max(c.Class, change.class)
		c.Changes = append(c.Changes, Change{path.Join(owner.Path, name), name, change.status, change.class, summary})
	}
	c.sortChanges()
}

func (c *comparison) summarise(change *fileChange) string {
	switch {
	case change.status == Moved:
		return "moved from " + change.from
	case change.status != Changed:
		return change.status
	case change.class == Cosmetic && lex.LanguageOf(change.to, "") != "":
		return "only layout or comments"
	case change.class == Cosmetic:
		return "only layout or links"
	case !c.pair.Old.CanOpen(change.from) || !c.pair.New.CanOpen(change.to):
		return Changed
	}
	before, after := c.pair.Old.Open(change.from), c.pair.New.Open(change.to)
	if before.Text() == nil || after.Text() == nil {
		return Changed
	}
	if c.mayBeTypos && !change.hasEvidence {
		if old, now := normalize.PageOf(before), normalize.PageOf(after); old != nil && now != nil &&
			c.differOnlyInSpelling(old.Words(), now.Words()) {
			change.class = Cosmetic
			return "only spelling or paths of moved files"
		}
	}
	return countLines(before.Text(), after.Text())
}

// countLines counts the lines that only one of two texts has, wherever they stand.
func countLines(before, after *diag.Source) string {
	surplus := map[string]int{}
	for line := range strings.Lines(after.Text) {
		surplus[strings.TrimSuffix(line, "\n")]++
	}
	for line := range strings.Lines(before.Text) {
		surplus[strings.TrimSuffix(line, "\n")]--
	}
	added, removed := 0, 0
	for _, n := range surplus {
		added, removed = added+max(n, 0), removed+max(-n, 0)
	}
	if added+removed == 0 && len(before.Text) != len(after.Text) {
		return "final newline"
	}
	if added+removed == 0 {
		return "lines reordered"
	}
	return fmt.Sprintf("+%d -%d lines", added, removed)
}
