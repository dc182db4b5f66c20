package report

import (
	"bytes"
	"html"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/yuin/goldmark/v2/extension"
	"github.com/yuin/goldmark/v2/parser"
	renderer "github.com/yuin/goldmark/v2/renderer/html"

	"github.com/skillvet/skillvet/core/internal/diag"
)

// TestMarkdownStaysText renders random markup as GitHub would, and expects the same text back in
// nothing but code spans.
func TestMarkdownStaysText(t *testing.T) {
	pieces := []string{
		" ", " ", "a", "é", "`", "``", "*", "_", "~~", "\\", "|", "[", "]", "(", ")", "!", "<b>", "&amp;", "\n", "#1",
		"@team", "https://example.com", "www.example.com", "a@example.com", ":", "$", `"`,
	}
	gfm := parser.New(parser.WithExtensions(extension.NewGFMParser()))
	toHTML := renderer.New(renderer.WithUnsafe(), renderer.WithExtensions(extension.NewGFMHTMLRenderer()))
	codeSpan := regexp.MustCompile(`<code>.*?</code>`)
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		text := ""
		for range random.IntN(6) {
			text += pieces[random.IntN(len(pieces))]
		}
		for _, markdown := range []string{markdownText(text), markdownCode(text)} {
			for tag, source := range map[string]string{
				"<p>":  "( " + markdown + " )",
				"<td>": "| head |\n|---|\n| ( " + markdownCell(markdown) + " ) |",
			} {
				var page bytes.Buffer
				if err := toHTML.Render(&page, []byte(source), gfm.Parse([]byte(source))); err != nil {
					t.Fatal(err)
				}
				_, got, _ := strings.Cut(page.String(), tag)
				got, _, _ = strings.Cut(got, "</"+tag[1:])
				shown := html.UnescapeString(strings.NewReplacer("<code>", "", "</code>", "").Replace(got))
				if shown != "( "+diag.Safe(text)+" )" || strings.ContainsAny(codeSpan.ReplaceAllString(got, ""), "<@#$") {
					t.Fatalf("%q was written as %q and rendered as %q", text, source, got)
				}
			}
		}
	}
}
