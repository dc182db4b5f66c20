// Package lint defines what a rule is, and runs rules over units. Rules report; the runner grades.
package lint

import (
	"slices"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// Rule is one kind of fault. It sets at least one of the four functions, unless the runner itself
// reports it. Rules may run in any order.
type Rule struct {
	// Name is permanent, and states the fault in kebab-case.
	Name string
	// Family groups rules in the reference and for --ignore.
	Family string
	// Summary says in one line when the rule fires, and Why gives the reason to care.
	Summary, Why string
	// Bad makes the rule fire, and Good is the same example put right.
	Bad, Good Example
	// Options is a struct of defaults, or nil. Each field has a `toml` name and a `doc` tag.
	Options any
	// Kinds are the kinds of unit that Check and CheckFile read. Nil means skills.
	Kinds []unit.Kind
	// SilencedBy lists the rules whose findings give the same cause, and so take the place of this one's.
	SilencedBy []Silencer
	// OncePerClaim merges the findings that one file has for one claim. The rule still reports each
	// place, so that a comment or a baseline can accept it.
	OncePerClaim bool

	// Check looks at one unit.
	Check func(*Pass)
	// CheckFile looks at each of a unit's files, the main one first.
	CheckFile func(*Pass, *unit.File)
	// AfterFile is called for each file once every CheckFile has had it.
	AfterFile func(*Pass, *unit.File)
	// Collect looks once at everything that was found.
	Collect func(*Collection)
}

// Reads reports whether the rule reads units of a kind.
func (r *Rule) Reads(kind unit.Kind) bool {
	return r.Kinds == nil && kind == unit.Skill || slices.Contains(r.Kinds, kind)
}

// Example is a small tree on which a rule is shown and tested.
type Example struct {
	// Files maps slash paths to contents.
	Files map[string]string
	// Executable names the files that have the execute bit.
	Executable []string
	// Links maps the paths of symlinks to their targets.
	Links map[string]string
	// Flags are what "skillvet check" needs for the rule to run, such as a preset or a host.
	Flags []string
	// Committed, for a rule that reads git history, is what the last commit held in place of Files.
	Committed map[string]string
}

// Pieces of a skill with nothing wrong, from which examples are put together.
const (
	ExampleFrontmatter = "name: sales-report\n" +
		"description: Totals a sales export by region. Use when the user asks for a sales report.\n"
	ExampleBody = "# Sales report\n\nRead the export, total each region, and show the result as a table.\n"
	ExampleDir  = "sales-report/"
)

// ExampleFile is an example of one skill with this SKILL.md.
func ExampleFile(text string) Example {
	return Example{Files: map[string]string{ExampleDir + unit.SkillFile: text}}
}

// ExampleWithFrontmatter is an example of one skill with this YAML and a sound body.
func ExampleWithFrontmatter(yaml string) Example {
	return ExampleFile("---\n" + yaml + "---\n\n" + ExampleBody)
}

// ExampleWithText is an example of one sound skill with text added to its body.
func ExampleWithText(text string) Example {
	return ExampleFile("---\n" + ExampleFrontmatter + "---\n\n" + ExampleBody + text)
}

// With adds a file to the example's skill.
func (e Example) With(name, contents string) Example {
	e.Files[ExampleDir+name] = contents
	return e
}

// Using sets the example's flags.
func (e Example) Using(flags ...string) Example {
	e.Flags = flags
	return e
}

// Setting is how one rule is configured.
type Setting struct {
	Severity diag.Severity
	// IsChosen tells that the severity comes from the user and not from a preset.
	IsChosen bool
	// Options has the type of the rule's Options.
	Options any
}

// Settings configures rules by name. A rule that is absent is off.
type Settings map[string]Setting
