package history

import (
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
	if r.hasLostOddName() {
		return true
	}
	for at := 0; at < len(text); at++ {
		start := at
		for at < len(text) && isPlain(rune(text[at])) {
			at++
		}
		word := strings.TrimRight(text[start:at], ".")
		isInPath := start > 0 && text[start-1] == '/' || at < len(text) && text[at] == '/'
		if !isInPath && strings.IndexByte(word, '.') < 0 {
			continue
		}
		// Underscores around a name may be emphasis.
		if len(r.named(word).gone) > 0 || len(r.named(strings.Trim(word, "_")).gone) > 0 {
			return true
		}
	}
	return false
}

// hasLostOddName reports whether something is gone whose name is no single plain word.
func (r *Repository) hasLostOddName() bool {
	type oddKey *Repository
	return tree.Cached(r.tree, oddKey(r), func() bool {
		for name := range r.byName {
			if strings.ContainsFunc(name, func(c rune) bool { return !isPlain(c) }) && len(r.named(name).gone) > 0 {
				return true
			}
		}
		return false
	})
}

func isPlain(c rune) bool {
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9' || c == '.' || c == '-' || c == '_'
}
