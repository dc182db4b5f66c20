package claim

import (
	"path"
	"strings"

	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// Grade is how strong the evidence is that a path which leads nowhere is a fault.
type Grade uint8

// The grades, from the weakest up.
const (
	NoClaim Grade = iota
	Doubt         // there is no clear evidence either way
	Wording       // the words around it, or the name of its folder
	Layout        // where it starts, or what stands beside it
	Fact          // the disk shows what was meant
)

// Verdict is a grade with its evidence, in words that a person can check.
type Verdict struct {
	Grade  Grade
	Reason string
}

// signal is evidence that a path is a claim. Its function returns the reason, or "".
type signal struct {
	name   string
	grade  Grade
	reason func(*Mention) string
}

// signals go from the strongest down. The first that holds gives the grade.
var signals = []signal{
	{"another case", Fact, (*Mention).inAnotherCase},
	{"dangling symlink", Fact, (*Mention).behindDanglingLink},
	{"another extension", Fact, (*Mention).withAnotherExtension},
	{"another folder", Fact, (*Mention).inAnotherFolder},
	{"one letter off", Fact, (*Mention).isOneLetterOff},
	{"moved skill", Fact, (*Mention).inMovedSkill},
	{"own folder", Layout, (*Mention).startsAtOwnFolder},
	{"project's skill", Layout, (*Mention).inProjectsSkill},
	{"anchored list", Layout, (*Mention).listedAmongFiles},
	{"shipped folder", Layout, (*Mention).inShippedFolder},
	{"namesake", Layout, (*Mention).runsMovedScript},
	{"another skill", Layout, (*Mention).leadsIntoSkill},
	{"usual folder", Wording, (*Mention).inUsualFolder},
}

// exemption is evidence that a path is no claim. It outweighs signals up to a grade, and leaves
// either nothing or a doubt.
type exemption struct {
	name         string
	upTo, leaves Grade
	holds        func(*Mention) bool
}

// exemptions put facts before words, and a doubt last.
var exemptions = []exemption{
	{"ignored by git", Fact, NoClaim, (*Mention).IsIgnored},
	{"folder ships empty", Fact, NoClaim, (*Mention).isInEmptyFolder},
	{"has a template", Fact, NoClaim, (*Mention).hasTemplate},
	{"after cd", Fact, NoClaim, (*Mention).resolvesAfterCd},
	{"after an assignment", Fact, NoClaim, (*Mention).resolvesFromVariable},
	{"in a checkout", Wording, NoClaim, (*Mention).isInCheckout},
	{"among a project's commands", Layout, NoClaim, (*Mention).isAmongProjectCommands},
	{"copied by an installer", Layout, NoClaim, (*Mention).isInstalledByScript},
	{"installed or private", Fact, NoClaim, (*Mention).isInstalledOrPrivate},

	{"output", Fact, NoClaim, (*Mention).isWrittenAnywhere},
	{"forbidden or retired", Fact, NoClaim, (*Mention).IsForbidden},
	{"optional", Fact, NoClaim, (*Mention).IsOptional},
	{"example", Layout, NoClaim, (*Mention).IsExample},
	{"skill about skills", Layout, NoClaim, (*Mention).isAuthoringExample},
	{"someone else's", Layout, NoClaim, (*Mention).belongsElsewhere},
	{"sample code", Layout, NoClaim, (*Mention).isSampleCode},
	// This one may have to search the repository.
	{"in a named skill", Layout, NoClaim, (*Mention).isInNamedSkill},

	{"stand-in name", Layout, Doubt, (*Mention).hasDummyName},
}

// Judge grades the path. It does no work to tell apart the grades below least, and gives them as NoClaim.
func (m *Mention) Judge(least Grade) Verdict {
	verdict, _ := m.judge(least)
	if verdict.Grade < least {
		return Verdict{}
	}
	return verdict
}

// judge also names the signal or exemption that decided.
func (m *Mention) judge(least Grade) (verdict Verdict, decidedBy string) {
	if m.Target.Kind != tree.Missing || !m.canBeClaim() {
		return Verdict{}, ""
	}
	for _, s := range signals {
		if s.grade < least {
			break
		}
		if reason := s.reason(m); reason != "" {
			verdict, decidedBy = Verdict{s.grade, reason}, s.name
			break
		}
	}
	doubt := Verdict{}
	if !m.IsBareName() && m.origin != fromInstall && isShapedLikeClaim(m.Path) {
		doubt = Verdict{Doubt, "nothing shows whether the skill should have it"}
	}
	if verdict.Grade == NoClaim {
		verdict = doubt
	}
	if verdict.Grade < max(least, Doubt) {
		return Verdict{}, ""
	}
	for _, c := range exemptions {
		if verdict.Grade > c.upTo || !c.holds(m) {
			continue
		}
		if c.leaves == Doubt {
			return doubt, c.name
		}
		return Verdict{}, c.name
	}
	return verdict, decidedBy
}

// canBeClaim leaves out the paths that have no known start. Only a skill has a folder of its own,
// so an agent or a command can only claim a file of its plugin.
func (m *Mention) canBeClaim() bool {
	owner := m.page.owner
	return !m.IsLink && m.block >= 0 && m.origin != fromElsewhere && !m.isPlaceholder() &&
		(owner.Kind == unit.Skill || m.origin == fromPlugin && owner.Plugin != "" && strings.Contains(m.Text, "PLUGIN_ROOT"))
}

// isShapedLikeClaim reports whether a path with no evidence for it is still worth a doubt.
func isShapedLikeClaim(name string) bool {
	return (auditedFolders.has(firstPart(name)) || auditedExtensions.has(path.Ext(name))) && !hasFillIn(name)
}
