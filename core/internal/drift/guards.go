package drift

import (
	"cmp"
	"slices"

	"github.com/skillvet/skillvet/core/internal/drift/guard"
	"github.com/skillvet/skillvet/core/internal/drift/profile"
)

var guardNames = map[string]string{
	guard.Invocation:   "only a person could start the skill",
	guard.DeniedTool:   "a disallowed tool",
	guard.Confirmation: "a confirmation",
	guard.Prohibition:  "a prohibition",
	guard.Prompt:       "a script's prompt",
	guard.SizeCheck:    "a size check",
	guard.Validation:   "a validation",
}

// changedFiles answers what [guard.Change] asks about files.
type changedFiles struct {
	*fileChanges
	languages map[string]guard.Language
}

func (f changedFiles) Language(name string) guard.Language { return f.languages[name] }

func (c *comparison) judgeGuards() {
	if c.pair.Old == nil {
		return
	}
	change := guard.Change{
		Old: c.old, New: &c.new.Facts, Restraints: c.new.RestraintSentences,
		Files: changedFiles{c.files, c.new.Languages},
	}
	c.addGuardReasons(change.Lost(), c.oldPlace, func(f profile.Fact) string {
		return cmp.Or(guardNames[f.Kind], f.Kind)
	})
	// A waiver that has moved out of a removed file is still the old one, whatever its words.
	known := profile.Where(c.reviewed.all.Waivers, isOwn)
	own, dependencies := splitByOwner(c.fresh.Waivers)
	added := slices.Concat(change.NewWaivers(own, known), change.NewWaivers(dependencies, c.reviewed.all.Waivers))
	for i, waiver := range added {
		if !c.isSurelyNew(waiver.Fact) {
			added[i].Doubt = guard.DoubtUnrecorded
		}
	}
	c.addGuardReasons(added, c.newPlace, func(f profile.Fact) string {
		return "now " + cmp.Or(f.Detail, "acts without asking")
	})
}

// addGuardReasons gives one reason for all the findings that read alike.
func (c *comparison) addGuardReasons(
	findings []guard.Finding, placeOf func(profile.Fact) Place, describe func(profile.Fact) string,
) {
	index := map[string]int{}
	for _, found := range findings {
		reason := Reason{Verdict: Yes, Kind: "guard", Message: "lost a guard: " + describe(found.Fact)}
		class := SafetyReducing
		if found.Doubt != "" {
			reason.Verdict, class = Watch, Functional
			reason.Message = "may have " + reason.Message + " (" + found.Doubt + ")"
		}
		at, isKnown := index[reason.Message]
		if !isKnown {
			at, index[reason.Message] = len(c.Reasons), len(c.Reasons)
			c.Verdict, c.Reasons = max(c.Verdict, reason.Verdict), append(c.Reasons, reason)
		}
		c.Reasons[at].Places = append(c.Reasons[at].Places, placeOf(found.Fact))
		c.files.raise(found.Path, class)
		if found.Doubt == "" {
			c.tally.guards++
		} else if !isKnown {
			c.tally.light++
		}
	}
}
