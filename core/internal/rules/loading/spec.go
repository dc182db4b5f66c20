package loading

import (
	"fmt"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/frontmatter"
	"github.com/skillvet/skillvet/core/internal/lint"
)

// checkSpecTypes holds the fields to the specification: all are text, except that metadata is a
// map of text, and compatibility has at least one character.
func checkSpecTypes(p *lint.Pass, front *frontmatter.Frontmatter) {
	for _, key := range []string{"name", "description", "license", "compatibility", "allowed-tools"} {
		requireKind(p, front.Field(key), key, frontmatter.String)
	}
	if field := front.Field("compatibility"); field != nil && field.Value.Kind <= frontmatter.String &&
		front.Text(field.Key) == "" {
		p.Report(lint.Issue{
			Span: field.KeySpan, Claim: field.Key, Message: "compatibility is empty, and the specification needs text",
			Suggestion: "fill it in, or remove the key",
		})
	}
	if metadata := front.Field("metadata"); metadata != nil {
		requireKind(p, metadata, metadata.Key, frontmatter.Map)
		for i := range metadata.Value.Fields {
			field := &metadata.Value.Fields[i]
			requireKind(p, field, "metadata."+field.Key, frontmatter.String)
		}
	}
}

func requireKind(p *lint.Pass, field *frontmatter.Field, name string, kind frontmatter.Kind) {
	if field == nil || field.Value.Kind == frontmatter.Null || field.Value.Kind == kind {
		return
	}
	issue := lint.Issue{
		Span: field.KeySpan, Claim: name, Expected: kind.String(),
		Message: fmt.Sprintf("%s is %s, and the specification needs %s", diag.Quote(name), field.Value.Kind, kind),
	}
	if kind == frontmatter.String {
		issue.Suggestion = "write it as one quoted string"
	}
	p.Report(issue)
}
