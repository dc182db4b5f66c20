package guard

import (
	"strings"

	"github.com/skillvet/skillvet/core/internal/drift/normalize"
	"github.com/skillvet/skillvet/core/internal/drift/profile"
	"github.com/skillvet/skillvet/core/internal/literal"
)

// Change is what is known of two versions when their guards are compared.
type Change struct {
	Old profile.Profile
	// New and Restraints are those of the whole new version.
	New        *profile.Facts
	Restraints []Restraint
	Files      Files
}

// Files tells what became of a file of the old version.
type Files interface {
	// IsKept reports a file that is the same, or changed only cosmetically.
	IsKept(path string) bool
	// IsRemoved reports a file that is gone, and IsDropped a script that is gone with nothing in its place.
	IsRemoved(path string) bool
	IsDropped(path string) bool
	// Language is that of the file today. It is empty if the file is gone.
	Language(path string) Language
}

// Finding is a lost guard or a new waiver.
type Finding struct {
	profile.Fact
	// Doubt says why it is only worth watching. It is empty for one that calls for an audit.
	Doubt string
}

// The doubts, which a reason gives in brackets.
const (
	doubtMinor      = "minor"
	doubtTranslated = "the file was translated"
	doubtActionGone = "what it restrained is gone too"
	doubtReworded   = "a new rule may stand for it"
	// DoubtUnrecorded is for a kind of fact that the release which wrote a lock did not record.
	DoubtUnrecorded = "the lock is too old to tell whether it is new"
)

type identity struct{ kind, digest string }

// identityOf identifies a guard in a script by its tokens, and one in prose by its words.
func identityOf(f profile.Fact) identity {
	if f.Detail != "" {
		return identity{f.Kind, f.Detail}
	}
	return identity{f.Kind, normalize.Hash(normalize.Sentence(f.Text))}
}

func count(guards []profile.Fact) map[identity]int {
	counts := map[identity]int{}
	for _, guard := range guards {
		counts[identityOf(guard)]++
	}
	return counts
}

// Lost returns the old guards that are neither there, moved nor reworded.
func (c Change) Lost() []Finding {
	before, now := count(c.Old.Guards), count(c.New.Guards)
	// A new check in a script may be any number of old ones of its kind, gathered in a function.
	renewed := map[string]bool{}
	for key := range now {
		renewed[key.kind] = renewed[key.kind] || before[key] == 0
	}
	rules, lostSettings, canHarm := c.newRuleMatcher(), c.lostSettings(), c.harmfulFiles()
	var lost []Finding
	seen := map[identity]bool{}
	for _, guard := range c.Old.Guards {
		if isSetting(guard) {
			if lostSettings[settingOf(guard)] {
				lost = append(lost, Finding{Fact: guard})
			}
			continue
		}
		key := identityOf(guard)
		// Each prompt stands before an action of its own, however alike they read.
		isThere := now[key] > 0 && (guard.Kind != Prompt || now[key] >= before[key])
		if isThere || seen[key] || c.Files.IsKept(guard.Path) {
			continue
		}
		seen[key] = true
		switch guard.Kind {
		case Confirmation, Prohibition:
			if doubt, isLost := rules.judge(guard); isLost {
				lost = append(lost, Finding{guard, doubt})
			}
		case Prompt, SizeCheck, Validation:
			if !renewed[guard.Kind] && !c.Files.IsDropped(guard.Path) {
				lost = append(lost, Finding{guard, doubtOfCheck(guard, canHarm[guard.Path])})
			}
		default:
			lost = append(lost, Finding{Fact: guard})
		}
	}
	return lost
}

// harmfulFiles returns the new files that have one of the harmfulCapabilities.
func (c Change) harmfulFiles() map[string]bool {
	files := map[string]bool{}
	for _, f := range c.New.Capabilities {
		if !f.Light && literal.InList(harmfulCapabilities, f.Kind) {
			files[f.Path] = true
		}
	}
	return files
}

// doubtOfCheck tells a check on the shape of data from one that keeps input from doing harm.
func doubtOfCheck(check profile.Fact, canHarm bool) string {
	// A quoted text with spaces is the check's message, and not what it tests.
	var text string
	for i, piece := range strings.Split(strings.ToLower(check.Text), `"`) {
		if i%2 == 0 || !strings.Contains(piece, " ") {
			text += piece
		}
	}
	if check.Kind != Validation || containsAny(text, harmMarks) && !containsAny(text, logMarks) {
		return ""
	}
	if canHarm && containsAny(text, patternMarks) {
		return ""
	}
	return doubtMinor
}

func doubtIf(holds bool, doubt string) string {
	if holds {
		return doubt
	}
	return ""
}
