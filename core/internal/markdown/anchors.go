package markdown

import (
	"cmp"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Anchors are the fragments that lead somewhere in a document. They hold none of its text.
type Anchors struct {
	// Headings are the headings' GitHub slugs, in order.
	Headings []string
	all      map[string]bool
}

// Has reports whether a decoded fragment names a heading, a {#id} or an HTML id. As on GitHub,
// case is ignored.
func (a *Anchors) Has(fragment string) bool { return a.all[fold(fragment)] }

func fold(anchor string) string { return strings.Clone(norm.NFC.String(strings.ToLower(anchor))) }

// Anchors returns the document's anchors, working them out on first use.
func (d *Document) Anchors() *Anchors {
	if d.anchors != nil {
		return d.anchors
	}
	a := &Anchors{all: map[string]bool{}}
	taken, repeats := map[string]bool{}, map[string]int{}
	for i := range d.Blocks {
		if d.Blocks[i].Kind != Heading {
			continue
		}
		title := d.Blocks[i].Title
		if open := strings.LastIndex(title, "{#"); open >= 0 && strings.HasSuffix(title, "}") {
			id, _, _ := strings.Cut(title[open+2:len(title)-1], " ")
			a.all[fold(id)] = true
		}
		// GitHub counts on until a slug is free, so after "Step 1" the second "Step" is "step-2".
		base := Slug(cmp.Or(d.Blocks[i].paddedTitle, title))
		slug := base
		for taken[slug] {
			repeats[base]++
			slug = base + "-" + strconv.Itoa(repeats[base])
		}
		taken[slug] = true
		a.Headings = append(a.Headings, slug)
		a.all[slug] = true
		if strings.Contains(title, "_") {
			a.all[Slug(withoutEmphasis(title))] = true
		}
	}
	for _, id := range d.htmlIDs {
		a.all[fold(id)] = true
	}
	d.anchors = a
	return a
}

// Slug is the anchor that GitHub gives a heading: lower case, spaces as hyphens, and only
// letters, marks, numbers, hyphens and underscores kept.
func Slug(title string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == ' ':
			return '-'
		case r == '-' || unicode.In(r, unicode.L, unicode.M, unicode.Nd, unicode.Nl, unicode.Pc):
			return r
		}
		return -1
	}, fold(title))
}

// withoutEmphasis drops the underscores around words. The parser leaves them in, so both
// readings of such a heading are accepted.
func withoutEmphasis(title string) string {
	words := strings.Split(title, " ")
	for i, word := range words {
		words[i] = strings.Trim(Slug(word), "_")
	}
	return strings.Join(words, " ")
}
