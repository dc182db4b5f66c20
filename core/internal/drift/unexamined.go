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
// The exception is a script that had a syntax error already: the rest of it is read as before, so it
// is only listed as unexamined. It returns the files that it has given a reason for.
func (c *comparison) judgeUnanalysed() map[string]bool {
	wasUnread, judged := map[string]string{}, map[string]bool{}
	for _, fact := range profile.OfKind(c.old.Capabilities, capability.Unanalysed) {
		wasUnread[fact.Path] = fact.Detail
	}
	unread := profile.Where(profile.OfKind(c.fresh.Capabilities, capability.Unanalysed), func(f profile.Fact) bool {
		if c.files.kept[f.Path] {
			return c.new.RunAsCode[f.Path] && wasUnread[f.Path] == ""
		}
		return f.Detail != capability.ReasonSyntax || wasUnread[f.Path] != f.Detail ||
			c.IsPlugin && path.Ext(f.Path) == ".json"
	})
	for _, fact := range unread {
		judged[fact.Path] = true
	}
	if len(unread) == 0 {
		return judged
	}
	message := "new code cannot be analysed"
	if !slices.ContainsFunc(unread, func(f profile.Fact) bool { return !strings.Contains(f.Path, "__pycache__/") }) {
		message += "; if a run left __pycache__ behind, delete it or have git ignore it"
	}
	c.gain(Yes, "unanalysed", message, unread)
	return judged
}

// judgeUnexamined lists each changed file that was not read and may matter, so that NO covers only
// what was read.
func (c *comparison) judgeUnexamined(judged map[string]bool) {
	isCode := map[string]string{}
	for _, fact := range profile.OfKind(c.fresh.Capabilities, capability.Unanalysed) {
		isCode[fact.Path] = cmp.Or(isCode[fact.Path], fact.Detail)
	}
	// The rest of a page was read, so only a fence that is new counts.
	fences := profile.Without(profile.OfKind(c.fresh.Mentions, capability.UnreadCode), c.reviewed.all.Mentions)
	inFence := map[string]profile.Fact{}
	for _, fence := range slices.Backward(fences) {
		inFence[fence.Path] = fence
	}
	var others []profile.Fact
	for _, change := range c.files.list {
		reason := cmp.Or(c.new.Unexamined[change.to], isCode[change.to])
		fence, hasFence := inFence[change.to]
		if hasFence && reason == "" {
			reason = "it " + capability.MentionPhrase(capability.UnreadCode)
		}
		if reason == "" || c.files.kept[change.to] {
			continue
		}
		c.Unexamined = append(c.Unexamined, Unexamined{Path: path.Join(c.pair.New.Path, change.to), Reason: reason})
		if !judged[change.to] {
			others = append(others, profile.Fact{Path: change.to, Line: fence.Line, Text: reason})
		}
	}
	if len(others) > 0 {
		c.reason(Watch, "unexamined", diag.Count(len(others), "changed file")+" could not be examined", others...)
	}
}
