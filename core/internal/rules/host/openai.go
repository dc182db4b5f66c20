package host

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/frontmatter"
	"github.com/skillvet/skillvet/core/internal/hosts"
	"github.com/skillvet/skillvet/core/internal/lint"
	"github.com/skillvet/skillvet/core/internal/tree"
)

// openAIFields are the fields of agents/openai.yaml that Codex drops, one by one, when their value
// is wrong. Each check says what is wrong with a value, or returns "".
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
	{"dependencies", "tools", tools},
}

func checkOpenAIFile(p *lint.Pass) {
	read := hosts.ReadOpenAIFile(p.Unit)
	if read.File == nil {
		return
	}
	reportHarms(hosts.OpenAIFileInvalid)(p)
	file, document := read.File, read.Document
	for _, known := range openAIFields {
		section := document.Field(known.section)
		isReported := slices.ContainsFunc(read.Problems, func(problem hosts.Problem) bool {
			return problem.Claim == known.key
		})
		if isReported || section == nil || section.Value.Field(known.key) == nil {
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

func tools(_ *lint.Pass, value frontmatter.Value) string {
	for _, tool := range value.Items {
		if tool.Field("type") == nil || tool.Field("value") == nil {
			return "has an entry without a type or a value"
		}
	}
	return ""
}
