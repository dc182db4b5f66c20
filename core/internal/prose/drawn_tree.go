package prose

import "strings"

// TreeRoot returns the label above a tree of files that is drawn in a code block, or "" if it has none.
func TreeRoot(code string) string {
	const branches = "├└│|+`"
	first, rest, _ := strings.Cut(code, "\n")
	label, _, _ := strings.Cut(strings.TrimSpace(first), " ")
	if strings.ContainsAny(label, branches+"#") || strings.IndexAny(strings.TrimSpace(rest), branches) != 0 {
		return ""
	}
	return label
}
