package markdown

import "strings"

// MayHaveRelativeLinks spares parsing the many files whose links are all to the web. It may err only
// towards yes.
func MayHaveRelativeLinks(text string) bool {
	for at := 0; ; {
		next := strings.IndexByte(text[at:], ']')
		if next < 0 {
			return hasLinkTag(text)
		}
		at += next + 1
		rest := text[at:]
		opensTarget := strings.HasPrefix(rest, "(") || strings.HasPrefix(rest, ":") && mayEndLabel(text[:at-1])
		if opensTarget && !isWebAddress(strings.TrimLeft(rest[1:], " <")) {
			return true
		}
	}
}

// mayDefineLinks reports whether a text may have a link definition, which bears on all the rest of it.
func mayDefineLinks(text string) bool {
	for at := 0; ; at += len("]:") {
		next := strings.Index(text[at:], "]:")
		if next < 0 {
			return false
		}
		if at += next; mayEndLabel(text[:at]) {
			return true
		}
	}
}

// mayEndLabel tells a link definition's label, which opens its line, from code such as "-> list[str]:".
func mayEndLabel(before string) bool {
	open := strings.LastIndexAny(before, "[]")
	if open < 1 || before[open-1] == '\\' {
		return open >= 0
	}
	lead := strings.TrimRight(before[:open], " \t>-+*.)0123456789")
	return before[open] == '[' && (lead == "" || lead[len(lead)-1] == '\n')
}

func isWebAddress(text string) bool {
	return strings.HasPrefix(text, "https://") || strings.HasPrefix(text, "http://")
}

func hasLinkTag(text string) bool {
	for rest, found := text, true; found; {
		_, rest, found = strings.Cut(rest, "<")
		if len(rest) > len("img") && (rest[0]|0x20 == 'a' && rest[1] <= ' ' || strings.EqualFold(rest[:len("img")], "img")) {
			return true
		}
	}
	return false
}
