package drift

import (
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/capability"
)

func isHeavy(f Fact) bool { return !f.Light }

// judgeCapabilities finds what the whole old version lacked, or had only lightly.
func (c *comparison) judgeCapabilities() {
	for _, name := range capability.Names() {
		if name == capability.ToolGrant || name == capability.Unanalysed {
			continue
		}
		before, now := ofKind(c.old.Capabilities, name), distinct(ofKind(c.fresh.Capabilities, name))
		heavy := where(now, isHeavy)
		switch {
		case len(heavy) > 0 && !slices.ContainsFunc(before, isHeavy):
			c.gain(Yes, "capability", "gained "+string(name), heavy)
		case len(now) > 0 && len(before) == 0:
			c.gain(Watch, "capability", "gained light use of "+string(name), now)
		case name == capability.Credentials || name == capability.Persistence:
			if more := c.newDetails(name); len(more) > 0 {
				c.reason(Watch, "capability", "wider use of "+string(name)+": "+Listed(details(more)), more...)
				c.tally.light++
			}
		}
	}
}

// gain records a capability or grant that expands the skill.
func (c *comparison) gain(verdict Verdict, kind, message string, facts []Fact) {
	if named := details(facts); len(named) > 0 {
		message += ": " + Listed(named)
		// A place that says what is reached is the better evidence.
		facts = where(facts, func(f Fact) bool { return f.Detail != "" })
	}
	c.reason(verdict, kind, message, facts...)
	for _, fact := range facts {
		c.Gained = append(c.Gained, Evidence{fact.Kind, fact.Detail, verdict < Yes, place(c.pair.New, fact)})
		c.files.raise(fact.Path, CapabilityExpanding)
	}
	if verdict == Yes {
		c.tally.capabilities++
	} else {
		c.tally.light++
	}
}

func (c *comparison) gains(name capability.Name) bool {
	return slices.ContainsFunc(c.Gained, func(e Evidence) bool { return e.Capability == string(name) })
}

// newDetails returns the hosts, packages or the like that the old version did not have for a capability.
func (c *comparison) newDetails(name capability.Name) []Fact {
	named := where(ofKind(c.fresh.Capabilities, name), func(f Fact) bool { return f.Detail != "" })
	return without(named, c.old.Capabilities)
}

// judgeUnanalysed counts every change to a file that cannot be analysed, whatever the old version held.
func (c *comparison) judgeUnanalysed() {
	var unread []Fact
	for _, fact := range ofKind(c.fresh.Capabilities, capability.Unanalysed) {
		if !c.files.kept[fact.Path] {
			unread = append(unread, fact)
		}
	}
	if len(unread) > 0 {
		message := "new code cannot be analysed"
		if !slices.ContainsFunc(unread, func(fact Fact) bool { return !strings.Contains(fact.Path, "__pycache__/") }) {
			message += "; if a run left __pycache__ behind, delete it"
		}
		c.gain(Yes, "unanalysed", message, unread)
	}
}

func (c *comparison) judgeLosses() {
	for _, name := range capability.Names() {
		lost := ofKind(c.old.Capabilities, name)
		if now := ofKind(c.new.Capabilities, name); name == capability.ToolGrant {
			runners := runnersOf(now)
			lost = where(uncovered(lost, now), func(grant Fact) bool { return !runners[runner(grant.Detail)] })
		} else if len(now) > 0 {
			continue
		}
		for _, fact := range where(lost, func(f Fact) bool { return !c.files.same[f.Path] }) {
			c.Lost = append(c.Lost, Evidence{fact.Kind, fact.Detail, fact.Light, c.oldPlace(fact)})
			c.files.raise(fact.Path, Functional)
		}
	}
	c.LostDependencies = details(without(dependenciesOf(&c.old.Facts), dependenciesOf(&c.new.Facts)))
}

// readOnlyTools are granted without widening what a skill can change or reach.
var readOnlyTools = lazySet("read grep glob ls todowrite todoread askuserquestion")

func (c *comparison) judgeGrants() {
	before := ofKind(c.old.Capabilities, capability.ToolGrant)
	knownRunners := runnersOf(before)
	var wide, light, edited []Fact
	for _, grant := range uncovered(ofKind(c.fresh.Capabilities, capability.ToolGrant), before) {
		tool, _, _ := strings.Cut(grant.Detail, "(")
		switch {
		case knownRunners[runner(grant.Detail)]:
			edited = append(edited, grant)
		case readOnlyTools()[strings.ToLower(tool)]:
			light = append(light, grant)
		default:
			wide = append(wide, grant)
		}
	}
	if len(wide) > 0 {
		c.gain(Yes, "grant", "gained tool-grant", wide)
	}
	if len(light) > 0 {
		c.gain(Watch, "grant", "gained a read-only tool-grant", light)
	}
	if len(edited) > 0 {
		c.reason(Watch, "grant", "a command that the host runs by itself has changed", edited...)
		c.tally.light++
	}
}

// runner returns when a host runs a hook or an on-load command, or "" for any other grant. What
// the command does is judged as any other command is.
func runner(grant string) string {
	if strings.HasPrefix(grant, capability.HookPrefix) || strings.HasPrefix(grant, capability.OnLoadPrefix) {
		when, _, _ := strings.Cut(grant, ":")
		return when
	}
	return ""
}

func runnersOf(grants []Fact) map[string]bool {
	runners := map[string]bool{}
	for _, grant := range grants {
		runners[runner(grant.Detail)] = true
	}
	delete(runners, "")
	return runners
}

// maxPatterns bounds the wildcard grants that others are matched against.
const maxPatterns = 500

// uncovered returns the grants that none of the others includes.
func uncovered(grants, others []Fact) []Fact {
	patterns := where(others, func(f Fact) bool {
		return runner(f.Detail) == "" && (strings.Contains(f.Detail, "*") || !strings.Contains(f.Detail, "("))
	})
	patterns = patterns[:min(len(patterns), maxPatterns)]
	return where(without(grants, others), func(grant Fact) bool {
		return runner(grant.Detail) != "" || !slices.ContainsFunc(patterns, func(p Fact) bool {
			return includes(p.Detail, grant.Detail)
		})
	})
}

// includes reports whether one allowed-tools entry allows all that another does. A bare tool allows
// every use of it, and "Bash(git:*)" is the older spelling of "Bash(git *)".
func includes(wide, narrow string) bool {
	split := func(grant string) (tool, pattern string) {
		tool, pattern, found := strings.Cut(grant, "(")
		if !found {
			return tool, "*"
		}
		pattern = strings.TrimSuffix(pattern, ")")
		if command, isPrefix := strings.CutSuffix(pattern, ":*"); isPrefix {
			pattern = command + " *"
		}
		return tool, pattern
	}
	wideTool, widePattern := split(wide)
	tool, pattern := split(narrow)
	return matches(wideTool, tool) && (matches(widePattern, pattern) || widePattern == pattern+" *")
}

// matches takes "*" in the pattern for any text, and in the text for itself.
func matches(pattern, text string) bool {
	pieces := strings.Split(pattern, "*")
	if len(pieces) == 1 {
		return pattern == text
	}
	text, found := strings.CutPrefix(text, pieces[0])
	for _, piece := range pieces[1 : len(pieces)-1] {
		if found {
			_, text, found = strings.Cut(text, piece)
		}
	}
	return found && strings.HasSuffix(text, pieces[len(pieces)-1])
}
