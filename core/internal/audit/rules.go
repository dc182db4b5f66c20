package audit

import (
	"github.com/skillvet/skillvet/core/internal/config"
	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/frontmatter"
	"github.com/skillvet/skillvet/core/internal/lint"
	"github.com/skillvet/skillvet/core/internal/rules"
)

// The severities, which are skill-drift's.
const (
	High   = "HIGH"
	Medium = "MEDIUM"
)

// kind is what the audit calls a rule's findings. The zero kind is a parse error.
type kind struct {
	name, severity string
	// claim, when set, stands in place of the rule's.
	claim string
}

const noFrontmatter = "missing-frontmatter"

// kinds lists the rules that an audit runs.
var kinds = map[string]kind{
	"missing-frontmatter":    {noFrontmatter, High, "frontmatter"},
	"executable-frontmatter": {noFrontmatter, High, "frontmatter"},
	"missing-name":           {"missing-name", High, ""},
	"missing-description":    {"missing-description", High, ""},
	"referenced-file":        {"referenced-file", High, ""},
	"broken-link":            {"referenced-file", High, ""},
	"name-mismatch":          {"name-mismatch", Medium, ""},
	"duplicate-skill-name":   {"duplicate-skill-name", Medium, ""},
	"script-not-executable":  {"script-not-executable", Medium, ""},
	"empty-body":             {"empty-body", Medium, ""},

	"unreadable-skill": {},
	"invalid-yaml":     {},
	"duplicate-key":    {},
	lint.LimitRule:     {},
	unparsable:         {},
}

const options = `[rules]
referenced-file.unclear = true
duplicate-skill-name.anywhere = true
script-not-executable.referenced = true
`

// plan runs the audit's rules on the given FS paths, and on no other file of a skill.
func plan(audited map[string]bool) (*lint.Plan, error) {
	settings, err := config.Parse("audit", options)
	if err != nil {
		return nil, err
	}
	selected := []*lint.Rule{{Name: unparsable, Check: checkParsable}}
	for _, rule := range rules.All() {
		if _, runs := kinds[rule.Name]; runs {
			selected = append(selected, rule)
		}
	}
	for _, rule := range selected {
		setting, given := settings[rule.Name]
		if !given {
			setting.Options = rule.Options
		}
		settings[rule.Name] = lint.Setting{Severity: diag.Error, Options: setting.Options}
	}
	return &lint.Plan{Rules: selected, Unlimited: true, NoSuppressions: true, Settings: func(file string) lint.Settings {
		if file != "" && !audited[file] {
			return nil
		}
		return settings
	}}, nil
}

// unparsable picks out the cases of missing-frontmatter and wrong-type that are parse errors.
const unparsable = "unparsable"

func checkParsable(p *lint.Pass) {
	if front := p.Unit.Main.Frontmatter(); front != nil && front.Fault == frontmatter.Unclosed {
		p.Report(lint.Issue{Span: front.Open, Message: "frontmatter is never closed"})
	}
	if front := p.Unit.Fields(); front != nil {
		for _, key := range []string{"name", "description"} {
			if field := front.Field(key); field != nil && field.Value.Kind >= frontmatter.List {
				p.Report(lint.Issue{Span: field.KeySpan, Message: key + " is " + field.Value.Kind.String() + ", not text"})
			}
		}
	}
}
