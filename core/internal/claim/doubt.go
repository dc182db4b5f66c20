package claim

import (
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/tree"
)

// clearlyNoClaim is the evidence that leaves no doubt. A name such as "foo.py", or a place in a
// shell or plain fence, keeps a path from being called shipped, but is not among it.
var clearlyNoClaim = []func(*Mention) bool{
	(*Mention).isInstalledElsewhere,
	(*Mention).isUsersFile,
	(*Mention).isNegated,
	(*Mention).mayBeAbsent,
	(*Mention).isShorthand,
	(*Mention).isExample,
	(*Mention).isAuthoringExample,
	(*Mention).belongsElsewhere,
	(*Mention).isPlainlySample,
	(*Mention).isProjectCommand,
	(*Mention).isInNamedSkill,
}

// IsDoubtful reports whether the path is missing, and nothing shows clearly that it is no claim.
func (m *Mention) IsDoubtful() bool {
	if verdict, _ := m.Judge(); verdict != NotAClaim {
		return true
	}
	return m.Target.Kind == tree.Missing && !m.isBareName() && isCandidate(m.Path) &&
		!slices.ContainsFunc(clearlyNoClaim, func(holds func(*Mention) bool) bool { return holds(m) })
}

// IsDoubtful reports whether a link that is not called broken still leads nowhere, and may be a claim.
func (l *Link) IsDoubtful() bool {
	first, _, nested := strings.Cut(l.Path, "/")
	return l.Target.Kind == tree.Missing && nested && !l.InSample && !isDomain(first) &&
		isCandidate(l.Path) && !l.IsBroken()
}

// isCandidate reports whether a path is shaped like a skill's file, with nothing to fill in.
func isCandidate(name string) bool {
	top, _, _ := strings.Cut(name, "/")
	return (auditedFolders.has(top) || auditedExtensions.has(path.Ext(name))) && !hasBlank(name)
}

// isPlainlySample is [Mention.isSampleCode] for a program, a sample of Markdown, a tree or a tool's output.
func (m *Mention) isPlainlySample() bool {
	before, after := m.around(m.frame)
	return m.isSampleCode() && (m.setting >= inSample || isListing(before, after))
}
