package markdown

import (
	"net/url"
	"strings"
)

// Relative returns the decoded path and fragment of a link that starts at its own file.
func (l Link) Relative() (name, fragment string, isRelative bool) {
	name, fragment, _ = strings.Cut(strings.TrimSpace(l.Target), "#")
	name, _, _ = strings.Cut(name, "?")
	first, _, _ := strings.Cut(name, "/")
	if name+fragment == "" || strings.HasPrefix(name, "/") || strings.HasPrefix(name, "~") ||
		strings.Contains(first, ":") {
		return "", "", false
	}
	return decodePercent(name), decodePercent(fragment), true
}

// decodePercent leaves a stray percent sign as it is, as browsers do.
func decodePercent(text string) string {
	if decoded, err := url.PathUnescape(text); err == nil {
		return decoded
	}
	return text
}

// IsFootnote reports whether a link is GitHub's "[^1]: note", which CommonMark reads as a definition.
func (d *Document) IsFootnote(text string, link Link) bool {
	at := d.BlockAt(link.Span.Start)
	return at >= 0 && d.Blocks[at].Kind == Definition && strings.HasPrefix(text[d.Blocks[at].Content.Start:], "[^")
}
