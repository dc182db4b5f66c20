package prose

import "strings"

// IsQuoted reports whether an offset lies inside a quotation that opens and closes on its line. A
// quotation opens before a word and after a space, which leaves out inches and HTML attributes.
func IsQuoted(text string, at int) bool {
	before, after := text[max(at-Reach, 0):at], text[at:min(at+Reach, len(text))]
	before = before[strings.LastIndexByte(before, '\n')+1:]
	after, _, _ = strings.Cut(after, "\n")
	open := strings.LastIndexByte(before, '"')
	return strings.Count(before, `"`)%2 == 1 && strings.Contains(after, `"`) &&
		(open == 0 || before[open-1] == ' ' || before[open-1] == '(') && !strings.HasPrefix(before[open+1:], " ")
}
