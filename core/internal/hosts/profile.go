// Package hosts knows how each agent host finds and reads a skill. A skill's faults are classified
// once, whatever the host, and then looked up in each host's profile.
package hosts

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/near"
)

// Status is what a host makes of a skill. Greater is worse.
type Status uint8

// The statuses. Unknown outranks Degraded, because it may stand for Skipped.
const (
	Loads    Status = iota
	Degraded        // loaded, but something is lost or cut, or the name changes
	Unknown
	Skipped
)

func (s Status) String() string { return [...]string{"loads", "degraded", "unknown", "skipped"}[s] }

// MarshalText writes the status's name.
func (s Status) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// Evidence is how a fact is known.
type Evidence string

// The kinds of evidence, strongest first.
const (
	ProgramRun Evidence = "program run"
	ParserRun  Evidence = "parser run"
	SourceRead Evidence = "source read"
	Documented Evidence = "documentation"
	Reported   Evidence = "issue report"
)

// Source is where a fact comes from.
type Source struct {
	Evidence       Evidence
	Where, Version string
}

func (s *Source) String() string { return fmt.Sprintf("%s, %s (%s)", s.Where, s.Version, s.Evidence) }

// Fact is what a host does about some faults.
type Fact struct {
	Faults []*Fault
	// When narrows the fact to the occurrences that have all these traits.
	When Trait
	// Over narrows a fact about a size to amounts above it.
	Over   int
	Status Status
	// Effect completes a sentence about the host. A fact without one is not reported.
	Effect string
	Source *Source
}

// Profile is all that is known of one host.
type Profile struct {
	Name  string `json:"name"`
	Title string `json:"title"`
	// Own are the skills folders that show that a skill is meant for this host, and Shared the others
	// that it reads. Each may stand in a project or in the home folder.
	Own, Shared []string `json:"-"`
	// Keys are those that the host documents, beyond name and description.
	Keys []string `json:"-"`
	// Values closes the list of values of some keys.
	Values map[string][]string `json:"-"`
	// Source is where the folders, keys and values come from.
	Source *Source `json:"-"`
	// Facts are tried in order, and the first that fits counts.
	Facts   []Fact   `json:"-"`
	Listing *Listing `json:"-"`
}

// The names of the hosts that other packages refer to.
const (
	ClaudeCode = "claude-code"
	ClaudeAI   = "claude-ai"
	Codex      = "codex"
	Copilot    = "copilot"
	Cursor     = "cursor"
	Gemini     = "gemini"
	OpenClaw   = "openclaw"
	OpenCode   = "opencode"
	VSCode     = "vscode"
)

// All returns the profiles in the order in which they are shown.
var All = sync.OnceValue(func() []*Profile {
	return []*Profile{
		claudeCode(), claudeAI(), codex(), gemini(), copilot(), vsCode(), cursor(), openCode(), openClaw(), npxSkills(),
	}
})

// Names returns the names of all hosts.
func Names() []string {
	names := make([]string, len(All()))
	for i, host := range All() {
		names[i] = host.Name
	}
	return names
}

// Check returns an error that suggests the nearest name, unless a host has this one.
func Check(name string) error {
	names := Names()
	if slices.Contains(names, name) {
		return nil
	}
	nearest := near.Word(name, names)
	if i := slices.IndexFunc(names, func(known string) bool {
		return len(name) > 2 && (strings.Contains(known, strings.ToLower(name)) ||
			strings.Contains(strings.ToLower(name), known))
	}); nearest == "" && i >= 0 {
		nearest = names[i]
	}
	if nearest != "" {
		return fmt.Errorf("unknown host %s; did you mean %s?", diag.Quote(name), nearest)
	}
	return fmt.Errorf("unknown host %s; use one of %s", diag.Quote(name), strings.Join(names, ", "))
}

// Named returns the profiles with these names, in the order of [All].
func Named(names []string) []*Profile {
	if len(names) == 0 {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(All()), func(host *Profile) bool { return !slices.Contains(names, host.Name) })
}

// lookUp returns the first fact that fits a problem, or nil.
func (p *Profile) lookUp(problem *Problem) *Fact {
	for i := range p.Facts {
		fact := &p.Facts[i]
		if problem.Traits&fact.When == fact.When && (fact.Over == 0 || problem.Amount > fact.Over) &&
			slices.Contains(fact.Faults, problem.Fault) {
			return fact
		}
	}
	return nil
}

// SharesFolder reports whether another host has the same own folder, so that a skill there may not be
// meant for this one.
func (p *Profile) SharesFolder() bool {
	return len(p.Own) > 0 && slices.ContainsFunc(All(), func(other *Profile) bool {
		return other != p && slices.Contains(other.Own, p.Own[0])
	})
}

// Refuses reports whether a host skips every skill that has a fault.
func (p *Profile) Refuses(fault *Fault) bool {
	fact := p.lookUp(&Problem{Fault: fault})
	return fact != nil && fact.Status == Skipped
}

// These spell out the facts of a profile.

func on(faults ...*Fault) Fact           { return Fact{Faults: faults} }
func (f Fact) when(traits Trait) Fact    { f.When = traits; return f }
func (f Fact) over(amount int) Fact      { f.Over = amount; return f }
func (f Fact) skips(source *Source) Fact { return f.is(Skipped, "skips the skill", source) }

func (f Fact) is(status Status, effect string, source *Source) Fact {
	f.Status, f.Effect, f.Source = status, effect, source
	return f
}
