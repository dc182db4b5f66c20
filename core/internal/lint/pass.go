package lint

import (
	"cmp"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// Issue is a fault as a rule reports it.
type Issue struct {
	// File holds the fault. Nil means the file given to CheckFile, or else the main file.
	File *unit.File
	// Span is the cause. The zero span means the file as a whole.
	Span diag.Span
	// Claim is the text at fault, as written; with the rule and the file it makes the fingerprint.
	Claim, Expected string
	// Message says what is wrong and Suggestion what to do, in lower case with no full stop.
	Message, Suggestion string
	// Reason is the evidence, in a few words that a person can check.
	Reason string
	// Cause, a plural phrase such as "dead links in references/api", marks issues that one mistake may
	// explain. When a unit has many with one cause, they become one finding with a count.
	Cause string
	// IsNewBreak tells that history shows the change under review to be the cause.
	IsNewBreak bool
	// Grade, when set, takes the place of the preset's severity, but not of one that the user chose.
	Grade diag.Severity
	// AtMost, when set, caps the configured severity, for the milder form of a fault.
	AtMost diag.Severity
	Fix    *diag.Fix
}

// Pass is what a rule gets for one unit.
type Pass struct {
	*sink
	Unit *unit.Unit

	file *unit.File
	// redacted is the text of the file most recently reported on, with its secrets masked.
	redacted struct {
		of   *diag.Source
		text string
	}
}

// Collection is what a rule gets for a whole run.
type Collection struct {
	*sink
	Skills []Summary
	Strays []unit.Stray

	deferred []*Draft
	// units hold what the units' passes found, and byClaim is an index of that, made on first use.
	units   []*sink
	byClaim map[claimInFile][]*diag.Finding
	// reread is the file of the latest draft with a fix.
	reread *unit.File
}

// Summary is what is kept of a skill after its pass. Name and Description are empty when the
// frontmatter does not give them.
type Summary struct {
	*unit.Location
	Name, Description     string
	NameAt, DescriptionAt diag.Place

	// isUnchanged marks one of [Plan.Unchanged], on which nothing is reported.
	isUnchanged bool
}

// Options returns the running rule's options. T is the type of its Rule.Options.
func Options[T any](from interface{ options() any }) T { return from.options().(T) }

// Report records a fault.
func (p *Pass) Report(issue Issue) {
	file := cmp.Or(issue.File, p.file)
	p.record(file.Spot, ownerOf(p.Unit.Location), issue, func() (diag.Place, []diag.Replacement) {
		if issue.Fix == nil {
			return p.place(file, issue.Span), nil
		}
		fixed := file
		if issue.Fix.File != "" && issue.Fix.File != file.Target.Path {
			fixed = p.Unit.File(issue.Fix.File)
		}
		return p.place(file, issue.Span), spellOut(issue.Fix, fixed)
	})
}

// ReportSkill records a fault at a place in a skill's SKILL.md. The issue's File and Span are unused.
func (c *Collection) ReportSkill(s *Summary, place diag.Place, issue Issue) {
	if !s.isUnchanged {
		c.record(unit.Spot{Tree: s.Tree, Path: s.MainPath(), Repo: s.Repo}, ownerOf(s.Location), issue, at(place))
	}
}

// ReportStray records a fault in something that stands where a skill would. The issue's File and
// Span are unused.
func (c *Collection) ReportStray(stray unit.Stray, issue Issue) {
	shown := stray.Tree.Show(stray.Path)
	c.record(stray.Spot, owner{unit.Skill, shown, stray.IsFixture}, issue, at(wholeFile(shown)))
}

func (p *Pass) summarize() Summary {
	summary := Summary{Location: p.Unit.Location}
	front := p.Unit.Fields()
	if front == nil {
		return summary
	}
	if field := front.Field("name"); field != nil {
		summary.Name, summary.NameAt = strings.Clone(front.Text("name")), p.place(p.Unit.Main, field.Value.Span)
	}
	if field := front.Field("description"); field != nil {
		summary.Description = strings.Clone(front.Text("description"))
		summary.DescriptionAt = p.place(p.Unit.Main, field.Value.Span)
	}
	return summary
}
