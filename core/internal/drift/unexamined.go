package drift

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/capability"
	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/drift/profile"
)

// judgeUnanalysed counts every change to code that cannot be analysed, whatever the old version held.
func (c *comparison) judgeUnanalysed() {
	unread := profile.Where(profile.OfKind(c.fresh.Capabilities, capability.Unanalysed), func(f profile.Fact) bool {
		return !c.files.kept[f.Path]
	})
	if len(unread) == 0 {
		return
	}
	message := "new code cannot be analysed"
	if !slices.ContainsFunc(unread, func(f profile.Fact) bool { return !strings.Contains(f.Path, "__pycache__/") }) {
		message += "; if a run left __pycache__ behind, delete it or have git ignore it"
	}
	c.gain(Yes, "unanalysed", message, unread)
}

// judgeUnexamined lists each changed file that was not read and may matter, so that NO covers only
// what was read.
func (c *comparison) judgeUnexamined() {
	isCode := map[string]string{}
	for _, fact := range profile.OfKind(c.fresh.Capabilities, capability.Unanalysed) {
		isCode[fact.Path] = cmp.Or(isCode[fact.Path], fact.Detail)
	}
	var others []profile.Fact
	for _, change := range c.files.list {
		reason := cmp.Or(c.new.Unexamined[change.to], isCode[change.to])
		if reason == "" || c.files.kept[change.to] {
			continue
		}
		c.Unexamined = append(c.Unexamined, Unexamined{Path: path.Join(c.pair.New.Path, change.to), Reason: reason})
		if isCode[change.to] == "" {
			others = append(others, profile.Fact{Path: change.to, Text: reason})
		}
	}
	if len(others) > 0 {
		c.reason(Watch, "unexamined", diag.Count(len(others), "changed file")+" could not be examined", others...)
	}
}
