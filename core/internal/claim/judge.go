package claim

import (
	"path"
	"slices"

	"github.com/skillvet/skillvet/core/internal/tree"
)

// Verdict says whether a path was presented as a file that the skill ships.
type Verdict uint8

// The verdicts.
const (
	NotAClaim Verdict = iota
	Unclear
	Shipped
)

// signal is one piece of evidence about a path.
type signal struct {
	name  string
	holds func(*Mention) bool
}

// tiers lists the evidence from the strongest down. The first signal that holds decides.
var tiers = []struct {
	verdict Verdict
	signals []signal
}{
	{NotAClaim, []signal{
		{"placeholder", (*Mention).isPlaceholder},
		{"another skill's installed file", (*Mention).isInstalledElsewhere},
		{"bare name", (*Mention).isInnocentBareName},
	}},
	{Shipped, []signal{
		{"exists in another case", (*Mention).existsInAnotherCase},
	}},
	// These beat a near match, because a skill often ships the template of a file that it writes.
	{NotAClaim, []signal{
		{"output", (*Mention).isUsersFile},
		{"made later", (*Mention).isMadeLater},
		{"negation", (*Mention).isNegated},
		{"may be absent", (*Mention).mayBeAbsent},
		{"short for a file that the text locates", (*Mention).isShorthand},
	}},
	{Shipped, []signal{
		{"exists nearby", (*Mention).existsNearby},
		{"listed among the skill's files", (*Mention).isListedAmongOwnFiles},
		{"stale path to a skill", (*Mention).isStaleSkillPath},
	}},
	{NotAClaim, []signal{
		{"stand-in name", (*Mention).hasStandInName},
		{"example", (*Mention).isExample},
		{"example in a skill about skills", (*Mention).isAuthoringExample},
		{"someone else's", (*Mention).belongsElsewhere},
		{"code or sample output", (*Mention).isSampleCode},
		{"among the project's commands", (*Mention).isProjectCommand},
		{"script of a tool that the skill teaches", (*Mention).isTaughtToolsScript},
	}},
	{Shipped, []signal{
		{"folder variable", (*Mention).startsAtOwnFolder},
		{"folder that the skill ships", (*Mention).isInShippedFolder},
		{"bundle folder", (*Mention).isInBundleFolder},
		{"path into another skill", (*Mention).leadsIntoSkill},
		{"pointed to", (*Mention).isPointedToDocument},
		{"listed as a reference", (*Mention).isListedAsReference},
	}},
}

// IsShipped is quicker than [Mention.Judge] for the many paths that nothing speaks for.
func (m *Mention) IsShipped() bool {
	for _, tier := range tiers {
		if tier.verdict == Shipped && m.Target.Kind == tree.Missing && slices.ContainsFunc(tier.signals,
			func(s signal) bool { return s.holds(m) }) {
			verdict, _ := m.Judge()
			return verdict == Shipped
		}
	}
	return false
}

// Judge weighs a path that does not exist, and names the signal that decided.
func (m *Mention) Judge() (Verdict, string) {
	verdict, reason := m.weigh()
	switch {
	case verdict == Unclear && !auditedFolders.has(m.topFolder()) && !auditedExtensions.has(path.Ext(m.Path)):
		return NotAClaim, "not shaped like a skill's file"
	// Last, because it is the one signal that may have to search the repository.
	case verdict == Shipped && (m.isInNamedSkill() || m.isInAbsentSkill()):
		return NotAClaim, "in a skill that the text names"
	}
	return verdict, reason
}

func (m *Mention) weigh() (Verdict, string) {
	if m.Target.Kind != tree.Missing {
		return NotAClaim, "not known to be missing"
	}
	for _, tier := range tiers {
		if i := slices.IndexFunc(tier.signals, func(s signal) bool { return s.holds(m) }); i >= 0 {
			return tier.verdict, tier.signals[i].name
		}
	}
	return Unclear, "no evidence either way"
}
