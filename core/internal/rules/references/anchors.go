package references

import (
	"slices"
	"strings"
	"unicode"

	"github.com/skillvet/skillvet/core/internal/claim"
	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/lint"
	"github.com/skillvet/skillvet/core/internal/markdown"
	"github.com/skillvet/skillvet/core/internal/near"
	"github.com/skillvet/skillvet/core/internal/resolve"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// maxHeadingComparisons bounds the search for likely headings from one file.
const maxHeadingComparisons = 100_000

func brokenAnchor() *lint.Rule {
	return &lint.Rule{
		Name:    "broken-anchor",
		Summary: "a link's #fragment matches no heading or id",
		Why: "The section was renamed or removed, so the text promises something that is not there. Headings " +
			"get the anchors that GitHub gives them; {#id} and HTML ids count too.",
		Bad: lint.ExampleWithText("\nSee [Europe](references/regions.md#europa).\n").
			With("references/regions.md", exampleGuide),
		Good: lint.ExampleWithText("\nSee [Europe](references/regions.md#europe).\n").
			With("references/regions.md", exampleGuide),
		Options:      linkOptions{},
		Kinds:        linkKinds,
		OncePerClaim: true,
		CheckFile: func(p *lint.Pass, file *unit.File) {
			compared, everywhere := 0, lint.Options[linkOptions](p).Everywhere
			for _, link := range linksToCheck(p, file, everywhere) {
				if !namesSection(link) {
					continue
				}
				anchors := anchorsOf(p.Unit, file, link.Target.Path)
				if anchors == nil || anchors.Has(strings.TrimPrefix(link.Fragment, "user-content-")) {
					continue
				}
				where := "this file"
				if link.Path != "" {
					where = diag.Quote(link.Path)
				}
				issue := lint.Issue{
					Span: link.Span, Claim: link.Text,
					Message:    "no heading in " + where + " has the anchor " + diag.Quote("#"+link.Fragment),
					Suggestion: "link to a heading that is there, or remove the link",
					Reason:     where + " has " + diag.Count(len(anchors.Headings), "heading"),
					Cause:      "dead anchors",
				}
				if compared += len(anchors.Headings); compared <= maxHeadingComparisons {
					if likely := likelyHeading(link.Fragment, anchors.Headings); likely != "" {
						issue.Expected, issue.Suggestion = "#"+likely, "did you mean #"+likely+"?"
					}
				}
				if everywhere {
					issue.Cause = ""
				} else if !resolve.IsReachable(p.Unit, file) {
					issue.Grade = diag.Info
				}
				p.Report(issue)
			}
		},
	}
}

// namesSection leaves out the fragments that GitHub and browsers supply, and placeholders.
func namesSection(link claim.Link) bool {
	isLine := strings.HasPrefix(link.Fragment, "L") && strings.Trim(link.Fragment, "LC-0123456789") == ""
	return link.Target.Kind == tree.File && link.Fragment != "" && !link.InSample && !isLine &&
		!slices.Contains([]string{"top", "readme"}, link.Fragment) && !strings.ContainsAny(link.Fragment, "{<[$=/")
}

// anchorsOf returns the anchors of the file at an FS path, or nil when they cannot be known.
func anchorsOf(s *unit.Unit, from *unit.File, name string) *markdown.Anchors {
	type anchorsKey string
	switch {
	case s.Kind == unit.Skill && (name == from.Target.Path || tree.Within(s.Dir, name)):
		return unit.Memo(s, anchorsKey(name), func() (anchors *markdown.Anchors) {
			s.With(s.File(name), func() { anchors = readAnchors(s.File(name)) })
			return anchors
		})
	case name == from.Target.Path:
		return tree.Cached(from.Tree, anchorsKey(name), func() *markdown.Anchors { return readAnchors(from) })
	}
	return tree.Cached(from.Tree, anchorsKey(name), func() *markdown.Anchors {
		return readAnchors(unit.NewFile(unit.Spot{Tree: from.Tree, Path: name, Repo: from.Repo}, name))
	})
}

func readAnchors(file *unit.File) *markdown.Anchors {
	if !file.IsMarkdown() {
		return nil
	}
	doc := file.Markdown()
	if doc == nil {
		return nil
	}
	// A fence that went wrong, or a bare CR for a line end, hides headings from the parser and not from the agent.
	if _, nested := doc.NestedFence(); nested || strings.Contains(file.Text().Text, "\r") ||
		len(doc.Blocks) > 0 && doc.Blocks[len(doc.Blocks)-1].Unclosed {
		return nil
	}
	return doc.Anchors()
}

// likelyHeading returns the one heading that differs from a fragment only by punctuation, numbering,
// a slip of the hand or a subtitle, or "".
func likelyHeading(fragment string, headings []string) string {
	const longest, lettersPerTypo, mostTypos = 200, 5, 2
	if len(fragment) > longest {
		return ""
	}
	wanted := lettersAndDigits(fragment)
	typos := min(len(wanted)/lettersPerTypo, mostTypos)
	for _, matches := range []func(heading, plain string) bool{
		func(_, plain string) bool { return plain == wanted },
		func(_, plain string) bool { return strings.TrimLeft(plain, digits) == strings.TrimLeft(wanted, digits) },
		func(heading, _ string) bool { return strings.HasPrefix(heading, strings.ToLower(fragment)+"--") },
		func(_, plain string) bool {
			return !strings.ContainsAny(wanted+plain, digits) && near.Distance(wanted, plain, typos) <= typos
		},
	} {
		found := slices.DeleteFunc(slices.Clone(headings), func(h string) bool { return !matches(h, lettersAndDigits(h)) })
		if len(found) == 1 {
			return found[0]
		}
	}
	return ""
}

const digits = "0123456789"

func lettersAndDigits(text string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, text)
}
