package history

import (
	"net/url"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/skillvet/skillvet/core/internal/tree"
)

type namesakes struct{ gone, present []string }

// Named returns the files and folders with this last part that git has or once had: those that are
// gone from the working tree, and those that are still there.
func (r *Repository) Named(name string) (gone, present []string) {
	found := r.named(norm.NFC.String(name))
	return slices.Clone(found.gone), slices.Clone(found.present)
}

func (r *Repository) named(name string) namesakes {
	if r == nil || len(r.byName[name]) == 0 {
		return namesakes{}
	}
	type namedKey struct {
		repository *Repository
		// first is a path with the name. It holds no caller's text in memory.
		first string
	}
	return tree.Cached(r.tree, namedKey{r, r.byName[name][0]}, func() (found namesakes) {
		for _, key := range r.byName[name] {
			if r.isGone(key) {
				found.gone = append(found.gone, r.fsPath(key))
			} else {
				found.present = append(found.present, r.fsPath(key))
			}
		}
		return found
	})
}

// MayNameLostPath reports whether a text may name a file or folder that is gone. It is much quicker
// than parsing the text, and few texts pass it.
func (r *Repository) MayNameLostPath(text string) bool {
	if r == nil {
		return false
	}
	if slices.ContainsFunc(r.lostOddNames(), func(name string) bool { return strings.Contains(text, name) }) {
		return true
	}
	previous := ""
	for at := 0; at < len(text); at++ {
		at = nextPathWord(text, at)
		start := at
		for at < len(text) && isPlain(rune(text[at])) {
			at++
		}
		word, folder := strings.TrimRight(text[start:at], "."), ""
		follows := start > 0 && text[start-1] == '/'
		if follows {
			folder = previous
		}
		if previous = text[start:at]; start > 0 && text[start-1] == '$' {
			previous = ""
		}
		leadsOn := at+1 < len(text) && text[at] == '/' && isLetter(text[at+1])
		isLast := !leadsOn && (follows || at < len(text) && text[at] == '/' || strings.IndexByte(word, '.') >= 0)
		// Underscores around a name may be emphasis.
		if isLast && (r.isLost(folder, word) || strings.Contains(word, "_") && r.isLost(folder, strings.Trim(word, "_"))) {
			return true
		}
	}
	return false
}

// nextPathWord returns the start of the next word that has a dot or stands beside a slash.
func nextPathWord(text string, from int) int {
	if from > 0 && text[from-1] == '/' {
		return from
	}
	at := from
	for at < len(text) && text[at] != '.' && text[at] != '/' {
		at++
	}
	for at > from && isPlain(rune(text[at-1])) {
		at--
	}
	return at
}

// isLost reports whether something of a name is gone. If the word before it can only be a folder of
// the repository, and not a variable or a symlink, it must be gone from such a folder.
func (r *Repository) isLost(folder, name string) bool {
	gone := r.named(name).gone
	if len(gone) == 0 {
		return false
	}
	type lostKey struct {
		repository   *Repository
		folder, name string
	}
	folders := r.byName[folder]
	return len(folders) == 0 || tree.Cached(r.tree, lostKey{r, folders[0], gone[0]}, func() bool {
		return slices.ContainsFunc(folders, func(key string) bool { return r.last[key].Blob != "" }) ||
			slices.ContainsFunc(gone, func(lost string) bool { return strings.HasSuffix("/"+lost, "/"+folder+"/"+name) })
	})
}

// maxOddNames is the most names that it pays to search a text for, one by one.
const maxOddNames = 100

// lostOddNames returns the ways to write the lost names that are no single plain word. If there are
// too many, it returns the empty name, which every text holds.
func (r *Repository) lostOddNames() []string {
	type oddKey *Repository
	return tree.Cached(r.tree, oddKey(r), func() (names []string) {
		for name := range r.byName {
			if strings.ContainsFunc(name, func(c rune) bool { return !isPlain(c) }) && len(r.named(name).gone) > 0 {
				spellings := []string{name, norm.NFD.String(name), url.PathEscape(name), strings.ReplaceAll(name, " ", "%20")}
				names = append(names, slices.Compact(spellings)...)
			}
		}
		if len(names) > maxOddNames {
			return []string{""}
		}
		return names
	})
}

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

func isPlain(c rune) bool {
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9' || c == '.' || c == '-' || c == '_'
}
