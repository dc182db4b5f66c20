package plugin

import (
	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/jsondoc"
)

// Fault is one kind of problem. Its text is the name of the rule that reports it, and is permanent.
type Fault string

// The faults.
const (
	InvalidJSON      Fault = "invalid-json"
	InvalidManifest  Fault = "invalid-manifest"
	MisspeltKey      Fault = "misspelt-manifest-key"
	InvalidName      Fault = "invalid-plugin-name"
	InvalidPath      Fault = "invalid-plugin-path"
	MissingPath      Fault = "missing-plugin-path"
	Unloaded         Fault = "unloaded-component"
	UnknownEvent     Fault = "unknown-hook-event"
	InvalidHook      Fault = "invalid-hook"
	InvalidServer    Fault = "invalid-server"
	MissingScript    Fault = "missing-plugin-script"
	UnrunnableScript Fault = "unrunnable-plugin-script"
	UnrootedScript   Fault = "unrooted-plugin-script"
	BrokenSource     Fault = "broken-plugin-source"
	EntryMismatch    Fault = "plugin-entry-mismatch"
	PastLimit        Fault = "limit-exceeded"
)

// Outcome is what a problem costs. Greater is worse.
type Outcome uint8

// The outcomes.
const (
	Harmless Outcome = iota
	Objects          // the plugin loads whole, but the host's validator fails it
	Loses            // the plugin loads without something
	Unknown          // the format is broken, and what the loader does then is not established
	Breaks           // the plugin loads, but the loader fails on a whole file, or a command fails
	Refuses          // the plugin, the entry or the marketplace is refused
)

// Effect is what a loader does about a problem.
type Effect struct {
	Outcome Outcome
	// Words complete a sentence about the host.
	Words string
}

var (
	refusesPlugin = Effect{Refuses, "refuses the plugin"}
	refusesMarket = Effect{Refuses, "cannot add the marketplace"}
	refusesEntry  = Effect{Refuses, "cannot install the entry"}
	mayRefuse     = Effect{Unknown, "may refuse it"}
	ignoresFile   = Effect{Breaks, "loads nothing from the file"}
	ignoresKey    = Effect{Loses, "ignores the key"}
	ignoresPath   = Effect{Loses, "loads nothing from it"}
	dropsHook     = Effect{Loses, "drops the hook"}
	dropsServer   = Effect{Loses, "drops the server"}
)

// Problem is one occurrence of a fault.
type Problem struct {
	Fault Fault
	Effect
	// Host is the title of the loader that the effect belongs to.
	Host string
	// File is an FS path, and Span is the cause in it. The zero span means the whole file.
	File string
	Span diag.Span
	// Claim is the key, name or path at fault.
	Claim string
	// Message says what is wrong and Suggestion what to do.
	Message, Suggestion string
	// Fix is nil unless the problem can be mended without a guess.
	Fix *diag.Fix
}

// Sentence joins the message to its effect.
func (p *Problem) Sentence() string {
	if p.Words == "" {
		return p.Message
	}
	return p.Message + ", so " + p.Host + " " + p.Words
}

// Distinct keeps the worst problem of each fault and place, which several loaders may have met.
func Distinct(problems []Problem) (kept []Problem) {
	type place struct {
		fault       Fault
		file, claim string
		span        diag.Span
	}
	index := map[place]int{}
	for _, problem := range problems {
		at := place{problem.Fault, problem.File, problem.Claim, problem.Span}
		if i, isKnown := index[at]; !isKnown {
			index[at], kept = len(kept), append(kept, problem)
		} else if problem.Outcome > kept[i].Outcome {
			kept[i] = problem
		}
	}
	return kept
}

// reporter collects the problems that one loader meets.
type reporter struct {
	host     string
	problems []Problem
}

func (r *reporter) report(file string, problem Problem) {
	if problem.Outcome != Harmless {
		problem.Host, problem.File = r.host, file
		r.problems = append(r.problems, problem)
	}
}

// replaceString is the fix that gives a JSON string another value. It is nil where the string is
// written with escapes, which the author may want to keep.
func replaceString(value jsondoc.Value, text string) *diag.Fix {
	if value.Span.Len() != len(value.Text)+len(`""`) {
		return nil
	}
	return diag.Replace(value.Span, `"`+text+`"`)
}

// opening is the first character of a list or object, where a message about all of it points.
func opening(value diag.Span) diag.Span { return diag.Span{Start: value.Start, End: value.Start + 1} }

// IsAlwaysLoss reports whether a fault never makes a loader fail. Its rule is then a warning as a
// whole, and a project that wants an error can have one.
func (f Fault) IsAlwaysLoss() bool {
	return f == MisspeltKey || f == MissingPath || f == Unloaded || f == UnknownEvent
}
