package host

import (
	"fmt"
	"path"
	"strings"
	"unicode/utf8"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/frontmatter"
	"github.com/skillvet/skillvet/core/internal/lint"
	"github.com/skillvet/skillvet/core/internal/tree"
)

// openAIFields are the fields of agents/openai.yaml that Codex validates. Each check says what is
// wrong with a value, or returns "".
var openAIFields = []struct {
	section, key string
	check        func(*lint.Pass, frontmatter.Value) string
}{
	{"interface", "display_name", atMost(64)},
	{"interface", "short_description", atMost(1024)},
	{"interface", "default_prompt", atMost(1024)},
	{"interface", "brand_color", colour},
	{"interface", "icon_small", icon},
	{"interface", "icon_large", icon},
	{"policy", "allow_implicit_invocation", ofKind(frontmatter.Bool)},
	{"policy", "products", ofKind(frontmatter.List)},
	{"dependencies", "tools", tools},
}

func checkOpenAIFile(p *lint.Pass) {
	folder := p.Unit.Tree.Resolve(p.Unit.Repo, p.Unit.Dir, "agents")
	if folder.Kind != tree.Dir {
		return
	}
	file := p.Unit.File(tree.Join(folder.Path, "openai.yaml"))
	source, err := file.Source()
	if err != nil {
		return
	}
	document := frontmatter.ParseYAML(source.Text)
	for _, syntax := range document.Errors {
		p.Report(lint.Issue{
			File: file, Span: syntax.Span, Claim: "yaml", Message: syntax.Message + ", so Codex ignores the file",
			Suggestion: syntax.Advice,
		})
	}
	for _, known := range openAIFields {
		section := document.Field(known.section)
		if section == nil || section.Value.Field(known.key) == nil {
			continue
		}
		field := section.Value.Field(known.key)
		if fault := known.check(p, field.Value); fault != "" {
			p.Report(lint.Issue{
				File: file, Span: field.KeySpan, Claim: known.key, Message: known.key + " " + fault + ", so Codex drops it",
			})
		}
	}
}

func atMost(limit int) func(*lint.Pass, frontmatter.Value) string {
	return func(_ *lint.Pass, value frontmatter.Value) string {
		if length := utf8.RuneCountInString(strings.Join(strings.Fields(value.Text), " ")); length > limit {
			return fmt.Sprintf("has %d characters; the limit is %d", length, limit)
		}
		return ""
	}
}

func ofKind(kind frontmatter.Kind) func(*lint.Pass, frontmatter.Value) string {
	return func(_ *lint.Pass, value frontmatter.Value) string {
		if value.Kind != kind && value.Kind != frontmatter.Null {
			return fmt.Sprintf("is %s, not %s", value.Kind, kind)
		}
		return ""
	}
}

func colour(_ *lint.Pass, value frontmatter.Value) string {
	digits, hasHash := strings.CutPrefix(strings.TrimSpace(value.Text), "#")
	if !hasHash || len(digits) != len("RRGGBB") || strings.Trim(strings.ToLower(digits), "0123456789abcdef") != "" {
		return `is not of the form "#RRGGBB", in quotes`
	}
	return ""
}

func icon(p *lint.Pass, value frontmatter.Value) string {
	clean := path.Clean(value.Text)
	shared := p.Unit.Plugin != "" && tree.Within(tree.Join(p.Unit.Plugin, "assets"), path.Join(p.Unit.Dir, clean))
	if value.Text != "" && !shared && !strings.HasPrefix(clean, "assets/") {
		return diag.Quote(value.Text) + " is not under assets/"
	}
	return ""
}

func tools(p *lint.Pass, value frontmatter.Value) string {
	for _, tool := range value.Items {
		if tool.Field("type") == nil || tool.Field("value") == nil {
			return "has an entry without a type or a value"
		}
	}
	return ofKind(frontmatter.List)(p, value)
}
