package markdown

import (
	"slices"
	"strings"
	"testing"

	"github.com/skillvet/skillvet/core/internal/diag"
)

func parse(t *testing.T, text string) *Document {
	t.Helper()
	doc, err := Parse(text, 0)
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

func TestLinksPointAtTheirTargets(t *testing.T) {
	text := "[a](one.md 'T') ![b](<t wo.png>) [c][d] [c][d] <img src=three.png>\n\n[d]: fo\\_ur.md\n" +
		"[unused]: five.md\n\n`[e](code.md)` <!-- <a href=\"comment.md\"> -->\n\n    [f](indented.md)\n"
	var got []string
	for _, link := range parse(t, text).Links {
		got = append(got, text[link.Span.Start:link.Span.End]+"="+link.Target)
	}
	if want := []string{
		"one.md=one.md", "t wo.png=t wo.png", "three.png=three.png", `fo\_ur.md=fo_ur.md`,
	}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestHeadingsGetGitHubsSlugs(t *testing.T) {
	got := parse(t, "# A & B\n## `x.y()` [z](u)\nTwice\n---\n## Twice\n## **Été** 2.0!\n```\n# not one\n```\n").
		Anchors().Headings
	if want := []string{"a--b", "xy-z", "twice", "twice-1", "été-20"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestParagraphsKeepTheirText(t *testing.T) {
	text := "  plain\nlines  \n\n[a]: b\nafter\n\n> - `code`\n> - item\n>\n> Title\n> ==\n\nend"
	var got []string
	for _, block := range parse(t, text).Blocks {
		got = append(got, text[block.Content.Start:block.Content.End]+block.Title)
	}
	if want := []string{
		"plain\nlines", "[a]: b", "after", "`code`", "item", "TitleTitle", "end",
	}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestOnlyAFenceThatReachesTheEndIsUnclosed(t *testing.T) {
	for text, want := range map[string]bool{
		"```\na\n```": false, "```\na\n": true, "- ```\n  a\n\nb\n": false, "````\na\n```\n": true,
	} {
		if got := parse(t, text).Blocks[0].Unclosed; got != want {
			t.Errorf("%q: got %v", text, got)
		}
	}
}

func TestAFenceHasTheSameLinesWhereverItStands(t *testing.T) {
	lines := []string{"a", "", "\tb ```", "```", "~~~~", "    ````", "", "c"}
	for _, margin := range []string{"", " ", "> "} {
		for _, ending := range []string{"", "\n", "\n" + margin + "````\nafter"} {
			text := margin + "````sh\n" + margin + strings.Join(lines, "\n"+margin) + ending
			var got []string
			for _, line := range parse(t, text).Blocks[0].Lines {
				got = append(got, text[line.Start:line.End])
			}
			if !slices.Equal(got, lines) {
				t.Errorf("%q: got %q", text, got)
			}
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("# a\n> - ```sh\n>\tb\n\n[c]: <d>\n[c] `e\nf` <a id=g>\n===\n")
	f.Fuzz(func(t *testing.T, text string) {
		doc, err := Parse(strings.ToValidUTF8(text, "?"), 0)
		if err != nil {
			return
		}
		spans := slices.Concat(doc.CodeSpans, doc.Comments)
		for _, block := range doc.Blocks {
			spans = append(append(spans, block.Span, block.Content), block.Lines...)
		}
		for _, link := range doc.Links {
			spans = append(spans, link.Span, diag.Span{Start: link.Start, End: link.Start})
		}
		for _, span := range spans {
			if span.Start < 0 || span.End < span.Start || span.End > len(doc.text) {
				t.Errorf("span %v is not within %d bytes", span, len(doc.text))
			}
		}
		doc.Anchors()
	})
}

func TestLimitsHoldOnBothSides(t *testing.T) {
	for name, test := range map[string]struct {
		text  func(n int) string
		limit int
	}{
		"lines":    {func(n int) string { return strings.Repeat("\n", n) }, maxLines},
		"brackets": {func(n int) string { return strings.Repeat("[", n) }, maxBrackets},
		"quotes":   {func(n int) string { return strings.Repeat(">", n) }, maxNesting},
		"lists":    {func(n int) string { return strings.Repeat("1. ", n) + "a" }, maxNesting},
		"indent":   {func(n int) string { return strings.Repeat(" ", n) + "- a" }, maxListIndent},
		"markers":  {func(n int) string { return strings.Repeat(">>\n", n/2) + strings.Repeat(">", n%2) }, maxMarkers},
	} {
		if err := checkLimits(test.text(test.limit)); err != nil {
			t.Errorf("%s at the limit: %v", name, err)
		}
		if _, err := Parse(test.text(test.limit+1), 0); err == nil {
			t.Errorf("%s past the limit was parsed", name)
		}
	}
}
