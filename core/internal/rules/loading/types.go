package loading

import (
	"fmt"
	"slices"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/frontmatter"
	"github.com/skillvet/skillvet/core/internal/lint"
)

// keyType is what a known key must hold, and what it costs when it does not.
type keyType struct {
	key      string
	accepted []frontmatter.Kind
	// effect is Error where a host skips the skill, and Warning where the setting is lost.
	effect diag.Severity
}

var (
	text       = []frontmatter.Kind{frontmatter.String}
	scalar     = []frontmatter.Kind{frontmatter.String, frontmatter.Number, frontmatter.Bool}
	textOrList = []frontmatter.Kind{frontmatter.String, frontmatter.List}
	boolean    = []frontmatter.Kind{frontmatter.Bool, frontmatter.String, frontmatter.Number}
	mapping    = []frontmatter.Kind{frontmatter.Map}

	keyTypes = []keyType{
		{"name", text, diag.Error},
		{"description", text, diag.Error},
		{"metadata", mapping, diag.Error},
		{"compatibility", scalar, diag.Warning},
		{"when_to_use", textOrList, diag.Warning},
		{"allowed-tools", textOrList, diag.Warning},
		{"disallowed-tools", textOrList, diag.Warning},
		{"disable-model-invocation", boolean, diag.Warning},
		{"user-invocable", boolean, diag.Warning},
		{"hooks", mapping, diag.Warning},
	}
)

// accepts reports whether hosts take a kind of value for a key.
func accepts(key string, kind frontmatter.Kind) bool {
	i := slices.IndexFunc(keyTypes, func(known keyType) bool { return known.key == key })
	return i < 0 || kind == frontmatter.Null || slices.Contains(keyTypes[i].accepted, kind)
}

type wrongTypeOptions struct {
	Spec bool `toml:"spec" doc:"require the types of the specification, which are narrower than those that hosts accept"`
}

func wrongType() *lint.Rule {
	return &lint.Rule{
		Name:    "wrong-type",
		Summary: "a known key has a type that hosts refuse",
		Why: "It is an error where a host skips the skill (name, description, metadata), and a warning where " +
			"only the setting is lost.",
		Bad:     lint.ExampleWithFrontmatter(exampleName + "description: [Totals sales by region]\n"),
		Good:    lint.ExampleWithFrontmatter(exampleName + "description: Totals sales by region\n"),
		Options: wrongTypeOptions{},
		Check: onFields(func(p *lint.Pass, front *frontmatter.Frontmatter) {
			if lint.Options[wrongTypeOptions](p).Spec {
				checkSpecTypes(p, front)
				return
			}
			for _, expected := range keyTypes {
				field := front.Field(expected.key)
				if field == nil || accepts(field.Key, field.Value.Kind) {
					continue
				}
				issue := lint.Issue{
					Span: field.Value.Span, Claim: field.Key, Expected: expected.accepted[0].String(), AtMost: expected.effect,
					Message: fmt.Sprintf("%s is %s, and hosts need %s", field.Key, field.Value.Kind, expected.accepted[0]),
				}
				onKeyLine := field.Value.Span.End <= p.Unit.Main.Text().LineAt(field.KeySpan.Start).End
				if !onKeyLine {
					issue.Span = field.KeySpan
				}
				switch expected.accepted[0] {
				case frontmatter.Map:
					issue.Suggestion = `write "key: value" lines below it, indented and with no quotes around the whole`
				case frontmatter.Bool:
					issue.Suggestion = "write true or false"
				default:
					issue.Suggestion = "write it as one quoted string"
					issue.Fix = quoteMistyped(p.Unit.Main.Text().Text, field)
				}
				p.Report(issue)
			}
		}),
	}
}
