package hosts

import (
	"fmt"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/frontmatter"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// OpenAIFile is a skill's agents/openai.yaml, which holds its settings for Codex.
type OpenAIFile struct {
	// File and Document are nil when the skill has no such file.
	File     *unit.File
	Document *frontmatter.Frontmatter
	Problems []Problem
}

// openAITypes are the keys whose type Codex enforces, by the key above them. Any scalar passes for text.
var openAITypes = map[string]map[string]frontmatter.Kind{
	"": {"interface": frontmatter.Map, "policy": frontmatter.Map, "dependencies": frontmatter.Map},
	"interface": {
		"display_name": frontmatter.String, "short_description": frontmatter.String,
		"default_prompt": frontmatter.String, "brand_color": frontmatter.String,
		"icon_small": frontmatter.String, "icon_large": frontmatter.String,
	},
	"policy":       {"allow_implicit_invocation": frontmatter.Bool, "products": frontmatter.List},
	"dependencies": {"tools": frontmatter.List},
	"tools": {
		"type": frontmatter.String, "value": frontmatter.String, "description": frontmatter.String,
		"transport": frontmatter.String, "command": frontmatter.String, "url": frontmatter.String,
	},
}

var openAIProducts = []string{"codex", "chatgpt", "atlas", "CODEX", "CHATGPT", "ATLAS"}

// ReadOpenAIFile reads the file once for a skill.
func ReadOpenAIFile(s *unit.Unit) *OpenAIFile {
	type key struct{}
	return unit.Memo(s, key{}, func() *OpenAIFile {
		f := &OpenAIFile{}
		folder := s.Tree.Resolve(s.Repo, s.Dir, "agents")
		if folder.Kind != tree.Dir {
			return f
		}
		file := s.File(tree.Join(folder.Path, "openai.yaml"))
		if source, err := file.Source(); err == nil {
			f.File, f.Document = file, frontmatter.ParseYAML(source.Text)
			f.classify()
		}
		return f
	})
}

func (f *OpenAIFile) add(fault *Fault, span diag.Span, claim, message, advice string) {
	f.Problems = append(f.Problems, Problem{
		Fault: fault, File: f.File, Span: span, Claim: claim, Message: message, Advice: advice,
	})
}

func (f *OpenAIFile) classify() {
	for _, syntax := range f.Document.Errors {
		f.add(OpenAIFileInvalid, syntax.Span, "yaml", syntax.Message, syntax.Advice)
	}
	for _, repeat := range f.Document.Repeats {
		for _, known := range openAITypes {
			if _, found := known[repeat.Key]; found {
				f.add(OpenAIFileInvalid, repeat.KeySpan, repeat.Key, repeat.Key+" is given twice", usualAdvice[DuplicateKey])
			}
		}
	}
	f.checkTypes("", f.Document.Fields)
	policy := f.Document.Field("policy")
	// After one such problem Codex ignores the whole file, and its policy with it.
	if policy == nil || len(f.Problems) > 0 {
		return
	}
	isCodex := func(product frontmatter.Value) bool { return strings.EqualFold(product.Text, Codex) }
	if products := policy.Value.Field("products"); products != nil && len(products.Value.Items) > 0 &&
		!slices.ContainsFunc(products.Value.Items, isCodex) {
		f.add(OtherProduct, products.KeySpan, products.Key, "products does not name codex", usualAdvice[OtherProduct])
	}
	if implicit := policy.Value.Field("allow_implicit_invocation"); implicit != nil &&
		strings.EqualFold(implicit.Value.Text, "false") {
		f.add(NotImplicit, implicit.KeySpan, implicit.Key, implicit.Key+" is false", "")
	}
}

func (f *OpenAIFile) checkTypes(parent string, fields []frontmatter.Field) {
	for _, field := range fields {
		expected, known := openAITypes[parent][field.Key]
		kind := field.Value.Kind
		if !known || kind == frontmatter.Null || expected == frontmatter.String && kind < frontmatter.List {
			continue
		}
		if kind != expected {
			advice := "write it as " + expected.String()
			if expected == frontmatter.Bool {
				advice = usualAdvice[FlagNotBoolean]
			}
			f.add(OpenAIFileInvalid, field.KeySpan, field.Key,
				fmt.Sprintf("%s is %s, not %s", field.Key, kind, expected), advice)
			continue
		}
		f.checkTypes(field.Key, field.Value.Fields)
		for _, item := range field.Value.Items {
			f.checkItem(field.Key, item)
		}
	}
}

func (f *OpenAIFile) checkItem(list string, item frontmatter.Value) {
	switch {
	case list == "products" && !slices.Contains(openAIProducts, item.Text):
		f.add(OpenAIFileInvalid, item.Span, list, diag.Quote(item.Text)+" is no product", "use codex, chatgpt or atlas")
	case list == "tools" && item.Kind != frontmatter.Map:
		f.add(OpenAIFileInvalid, item.Span, list, "an entry of tools is "+item.Kind.String()+", not a map",
			"give it a type and a value")
	default:
		f.checkTypes(list, item.Fields)
	}
}
