package prose

import (
	"slices"
	"strings"
	"testing"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/markdown"
)

func TestSplit(t *testing.T) {
	for text, want := range map[string][]string{
		"One. Two!\nThree":          {"One.", "Two!", "Three"},
		"Use one, e.g. a.py. Stop.": {"Use one, e.g. a.py.", "Stop."},
		"**Stop.** Then go":         {"**Stop.**", "Then go"},
		"| a | b |\n| c | d |":      {"| a | b |", "| c | d |"},
		"先读。再写":                     {"先读。", "再写"},
		" \n":                       nil,
	} {
		var got []string
		for _, span := range Split(text) {
			got = append(got, text[span.Start:span.End])
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func pageOf(t *testing.T, text string) *Page {
	t.Helper()
	doc, err := markdown.Parse(text, 0)
	if err != nil {
		t.Skip(err)
	}
	return Read(text, doc)
}

func TestContext(t *testing.T) {
	for text, want := range map[string]string{
		"Run `X`.":                                   "",
		"Refuse to run `X`.":                         "forbidden",
		"Don’t run `X`.":                             "forbidden",
		"Don't forget to run `X`.":                   "",
		"Never do that, run `X`.":                    "",
		"Never guess. Run `X`.":                      "",
		"Run `never` and `X`.":                       "",
		"If you do not trust it, check `X`.":         "",
		"`X` is forbidden.":                          "forbidden",
		"Never run these:\n\n- `a`\n- `X`":           "forbidden",
		"## Anti-patterns\n\n```\nX\n```":            "forbidden",
		"## Anti-patterns\n\nBetter:\n\n```\nX\n```": "",
		"| Bad | Good |\n|--|--|\n| `X` | `b` |":     "forbidden",
		"| Bad | Good |\n|--|--|\n| `a` | `X` |":     "",
		"不要运行 `X`。":                                  "forbidden",
		"Name a file, e.g. `X`.":                     "example",
		"For example:\n\n- `X`":                      "example",
		"If `X` exists, read it.":                    "conditional",
		"If it fails, read `X`.":                     "",
	} {
		at := strings.Index(text, "X")
		c, got := pageOf(t, text).Around(diag.Span{Start: at, End: at + 1}), ""
		switch {
		case c.IsForbidden():
			got = "forbidden"
		case c.IsExample():
			got = "example"
		case c.IsConditional():
			got = "conditional"
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestSentencesKnowTheirHeadingAndLeadIn(t *testing.T) {
	got := pageOf(t, "# Setup\n\nIt is quick. Do this:\n\n- Run `a. b`. Wait.\n").Sentences(2)
	if len(got) != 2 || got[0].Text != "Run `a. b`." || got[1].Heading != "Setup" || got[1].LeadIn != "Do this:" {
		t.Errorf("got %+v", got)
	}
}

func TestEveryKindOfCueIsInEnglish(t *testing.T) {
	for _, language := range languages {
		for kind := range language.cues {
			if languages[0].cues[kind] == "" {
				t.Errorf("%s has the unknown kind %q", language.name, kind)
			}
		}
	}
}

func FuzzPage(f *testing.F) {
	f.Add("# A\n\nNever, e.g. `b`:\n\n| c | d |\n|-|-|\n| 先。 | f |\n\n- g\n\n```\nh\n```")
	f.Fuzz(func(t *testing.T, text string) {
		page, end := pageOf(t, text), 0
		for block := range page.doc.Blocks {
			for _, sentence := range page.Sentences(block) {
				if sentence.Span.Start < end {
					t.Fatalf("sentence at %v overlaps the one that ends at %d", sentence.Span, end)
				}
				end = sentence.Span.End
				c := page.Around(sentence.Span)
				_, _, _ = c.IsForbidden(), c.IsExample(), c.IsConditional()
			}
		}
	})
}
