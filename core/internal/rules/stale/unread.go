package stale

import (
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/lint"
	"github.com/skillvet/skillvet/core/internal/literal"
	"github.com/skillvet/skillvet/core/internal/resolve"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// maxPagesJudged keeps a huge skill linear, since each page takes a search of the others. The rest count as read.
const maxPagesJudged = 32

// reader tells which files of a skill the agent is not sent to. That takes a second reading of the
// skill, which waits until history has confirmed a break. Drafts come unit by unit, so one stays open.
type reader struct {
	open   *unit.Unit
	of     *unit.Location
	unread map[string]bool
}

// isUnread reports whether a draft is in such a file.
func (r *reader) isUnread(draft *lint.Draft) bool {
	name := draft.Spot.Path
	if draft.Unit.Kind != unit.Skill || name == draft.Unit.MainPath() {
		return false
	}
	if r.of != draft.Unit {
		*r = reader{open: unit.Open(draft.Unit), of: draft.Unit, unread: map[string]bool{}}
	}
	if _, isKnown := r.unread[name]; !isKnown && len(r.unread) < maxPagesJudged {
		r.unread[name] = isUnread(r.open, r.open.File(name))
	}
	return r.unread[name]
}

// isUnread holds for a page that nothing leads to or names. People follow a README, so it never counts.
func isUnread(u *unit.Unit, file *unit.File) bool {
	stem := strings.TrimSuffix(path.Base(file.Path), path.Ext(file.Path))
	if !file.IsMarkdown() || strings.HasPrefix(strings.ToLower(stem), "readme") || isNamedElsewhere(u, file, stem) {
		return false
	}
	// A pointer to its folder does not send the agent to a saved report.
	if literal.InList("report log results transcript", strings.ToLower(stem[strings.LastIndexAny(stem, "-_.")+1:])) {
		return true
	}
	folder := path.Dir(file.Name)
	return (folder == "." || !isNamedElsewhere(u, file, path.Base(folder)+"/")) && !resolve.IsReachable(u, file)
}

// isNamedElsewhere reports whether any of a unit's Markdown files but one holds a name.
func isNamedElsewhere(u *unit.Unit, file *unit.File, name string) bool {
	return slices.ContainsFunc(u.Files(), func(other *unit.File) (holds bool) {
		if other != file && other.IsMarkdown() {
			u.With(other, func() { holds = other.Text() != nil && strings.Contains(other.Text().Text, name) })
		}
		return holds
	})
}
