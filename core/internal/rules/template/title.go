package template

import (
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/lint"
	"github.com/skillvet/skillvet/core/internal/markdown"
)

func missingH1Title() *lint.Rule {
	return &lint.Rule{
		Name:    "missing-h1-title",
		Summary: "the body has no level-1 heading",
		Why:     "The title tells a reader which skill this is, and the pitch stands under it.",
		Bad:     example(examplePitch),
		Good:    example(exampleTitle, examplePitch),
		Check: onOutline(func(p *lint.Pass, o *outline) {
			if o.title == nil {
				p.Report(lint.Issue{
					Span: o.opening, Claim: "title", Message: "body has no level-1 heading", Suggestion: "open it with a title",
				})
			}
		}),
	}
}

// maxNameWords is the most that a valid name of 64 characters has.
const maxNameWords = 32

func h1NameMismatch() *lint.Rule {
	return &lint.Rule{
		Name:    "h1-name-mismatch",
		Summary: "under half of the name's words are in the title",
		Why:     "A title that has little to do with the name is usually left over from the skill that was copied.",
		Bad:     example("# Invoice checker\n\n", examplePitch),
		Good:    example(exampleTitle, examplePitch),
		Check: onOutline(func(p *lint.Pass, o *outline) {
			front := p.Unit.Fields()
			if o.title == nil || front == nil {
				return
			}
			name, title := wordsOf(front.Text("name")), wordsOf(o.title.Title)
			// A title with no words is a picture or a tag.
			if len(name) > maxNameWords || len(title) == 0 {
				return
			}
			if shared := sharedWords(name, title); 2*shared < len(name) {
				p.Report(lint.Issue{
					Span: o.firstLine(o.title.Block), Claim: o.title.Title,
					Message: fmt.Sprintf("title %s has %d of the %s in the name %s; the minimum is half",
						diag.Quote(o.title.Title), shared, diag.Count(len(name), "word"), diag.Quote(front.Text("name"))),
					Suggestion: "make the title a readable form of the name",
				})
			}
		}),
	}
}

func wordsOf(text string) []string {
	return strings.FieldsFunc(norm.NFC.String(strings.ToLower(text)), func(r rune) bool {
		return !unicode.In(r, unicode.L, unicode.M, unicode.N)
	})
}

// sharedWords counts the words of a name that a title has. All but the shortest may also be spelt
// apart or together ("Next.js", "PDFTools"), be inflected, or be the title's initials.
func sharedWords(name, title []string) int {
	const shortWord = 2
	var initials strings.Builder
	for _, word := range title {
		initials.WriteByte(word[0])
	}
	spaced, joined := " "+strings.Join(title, " ")+" ", strings.Join(title, "")
	shared := 0
	for _, word := range name {
		if strings.Contains(spaced, " "+word+" ") || word == initials.String() ||
			len(word) > shortWord && (strings.Contains(joined, strings.TrimSuffix(word, "s")) ||
				strings.Contains(initials.String(), word)) {
			shared++
		}
	}
	return shared
}

// pitch returns the paragraph directly under the title, or nil.
func (o *outline) pitch() *markdown.Block {
	if o.title == nil || len(o.title.body) == 0 {
		return nil
	}
	if first := &o.title.body[0]; first.Kind == markdown.Paragraph && first.ListDepth == 0 {
		return first
	}
	return nil
}

func missingPitchLine() *lint.Rule {
	return &lint.Rule{
		Name:    "missing-pitch-line",
		Summary: "no paragraph stands directly under the title",
		Why:     "One line under the title lets a reader decide whether to read on.",
		Bad:     example(exampleTitle, exampleWhen),
		Good:    example(exampleTitle, examplePitch, exampleWhen),
		Check: onOutline(func(p *lint.Pass, o *outline) {
			if o.title != nil && o.pitch() == nil {
				p.Report(lint.Issue{
					Span: o.firstLine(o.title.Block), Claim: "pitch",
					Message: "no paragraph stands directly under the title", Suggestion: "add a pitch of one line there",
				})
			}
		}),
	}
}

func pitchNotOneLine() *lint.Rule {
	return &lint.Rule{
		Name:    "pitch-not-one-line",
		Summary: "the paragraph under the title has several lines",
		Why:     "A pitch that needs several lines is an overview, which has a section of its own.",
		Bad:     example(exampleTitle, "Totals a sales export by region.\nAn export has a row for each order.\n"),
		Good:    example(exampleTitle, examplePitch),
		Check: onOutline(func(p *lint.Pass, o *outline) {
			pitch := o.pitch()
			if pitch == nil {
				return
			}
			if lines := strings.Count(o.visible(pitch), "\n") + 1; lines > 1 {
				p.Report(lint.Issue{
					Span: pitch.Content, Claim: "pitch",
					Message:    fmt.Sprintf("pitch has %d lines; the limit is 1", lines),
					Suggestion: "keep one line and move the rest into a section",
				})
			}
		}),
	}
}
