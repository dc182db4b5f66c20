package markdown

import (
	"html"
	"regexp"
	"strings"
	"sync"

	"github.com/skillvet/skillvet/core/internal/diag"
)

var (
	tagPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`<([A-Za-z][\w-]*)\s[^<>]*>`) })

	attributePattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)\s(href|src|id|name)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"'>]+))`)
	})
)

// html records the comments, links and ids in a stretch of raw HTML.
func (b *builder) html(span diag.Span) {
	for span.Len() > 0 {
		markup, comment, found := strings.Cut(b.text[span.Start:span.End], "<!--")
		b.tags(markup, span.Start)
		if !found {
			return
		}
		start, end := span.Start+len(markup), span.End
		if length := strings.Index(comment, "-->"); length >= 0 {
			end = start + len("<!--") + length + len("-->")
		}
		b.Comments = append(b.Comments, diag.Span{Start: start, End: end})
		span.Start = end
	}
}

func (b *builder) tags(markup string, offset int) {
	if !strings.Contains(markup, "=") {
		return
	}
	for _, tag := range tagPattern().FindAllStringSubmatchIndex(markup, -1) {
		element, start := strings.ToLower(markup[tag[2]:tag[3]]), offset+tag[0]
		for _, match := range attributePattern().FindAllStringSubmatchIndex(markup[tag[0]:tag[1]], -1) {
			// Of the three ways to quote a value, the two that did not match are -1.
			span := diag.Span{Start: start + max(match[4], match[6], match[8]), End: start + max(match[5], match[7], match[9])}
			value := html.UnescapeString(b.text[span.Start:span.End])
			switch attribute := strings.ToLower(b.text[start+match[2] : start+match[3]]); {
			case attribute == "id" || attribute == "name":
				b.htmlIDs = append(b.htmlIDs, value)
			case element == "a" && attribute == "href", element == "img" && attribute == "src":
				b.Links = append(b.Links, Link{Target: value, Span: span, Start: start, Image: element == "img"})
			}
		}
	}
}
