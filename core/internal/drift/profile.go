// Package drift compares versions of a skill and says whether the newer needs another audit.
//
// Of the older version, a verdict uses only its [Profile], which is what a lock file holds. So
// comparing with the old files and comparing with the lock agree; the files only add detail.
package drift

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"slices"
)

// Profile is what must be known of a version to judge a later one. Its paths start at the skill's folder.
type Profile struct {
	Files []File `json:"files"`
	Facts
	// Restraints hashes the sentences that could pass for one of the Guards in other words, so that
	// one which was there all along is not taken for a rewording.
	Restraints Sketch `json:"restraints"`
	Sketch     Sketch `json:"sketch"`
}

// File identifies one file's contents. Neither digest depends on line endings or a byte-order mark.
type File struct {
	Path string `json:"path"`
	// Hash is the SHA-256 of the contents.
	Hash string `json:"sha256"`
	// Essence is a digest that ignores layout, quoting, comments in scripts and documentation links.
	Essence string `json:"essence"`
}

// Facts is everything that was recognised in a version's files.
type Facts struct {
	Capabilities []Fact `json:"capabilities"`
	// Dependencies have an ecosystem as their Kind and a package as their Detail.
	Dependencies []Fact `json:"dependencies"`
	// Guards hold the agent or a script back, and Waivers tell it to skip a safeguard.
	Guards  []Fact `json:"guards"`
	Waivers []Fact `json:"waivers"`
	// Findings have a safety rule as their Kind and a digest of what it found as their Detail.
	Findings []Fact `json:"findings"`
	// Mentions are the credential stores and the addresses to send to that prose names.
	Mentions []Fact `json:"mentions"`
}

// Fact is one thing recognised at one place. Its text holds no secret.
type Fact struct {
	Kind   string `json:"kind"`
	Detail string `json:"detail,omitempty"`
	Light  bool   `json:"light,omitempty"`
	Path   string `json:"path"`
	Line   int    `json:"line"`
	Text   string `json:"text"`
}

// lists names the lists of facts, in the order of the lock file.
func (f *Facts) lists() []factList {
	return []factList{
		{"capabilities", &f.Capabilities},
		{"dependencies", &f.Dependencies},
		{"guards", &f.Guards},
		{"waivers", &f.Waivers},
		{"findings", &f.Findings},
		{"mentions", &f.Mentions},
	}
}

type factList struct {
	name  string
	facts *[]Fact
}

func (f *Facts) add(other *Facts) {
	theirs := other.lists()
	for i, list := range f.lists() {
		*list.facts = append(*list.facts, *theirs[i].facts...)
	}
}

// condensed keeps one place for each thing, which is all that a comparison needs of an old version.
// Guards and waivers are told apart by their text, so they all stay.
func (f *Facts) condensed() Facts {
	return Facts{
		Capabilities: distinct(f.Capabilities), Dependencies: distinct(f.Dependencies),
		Guards: f.Guards, Waivers: f.Waivers,
		Findings: distinct(f.Findings), Mentions: distinct(f.Mentions),
	}
}

type factKey struct{ kind, detail string }

func (f Fact) key() factKey { return factKey{f.Kind, f.Detail} }

// distinct returns the first fact of each kind and detail, sorted by those. A light one yields to one that is not.
func distinct(facts []Fact) []Fact {
	sorted := slices.Concat(where(facts, isHeavy), where(facts, func(f Fact) bool { return f.Light }))
	slices.SortStableFunc(sorted, func(a, b Fact) int {
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Detail, b.Detail))
	})
	return slices.CompactFunc(sorted, func(a, b Fact) bool { return a.key() == b.key() })
}

// without returns the distinct facts whose kind and detail no known one has.
func without(facts, known []Fact) []Fact {
	keys := make(map[factKey]bool, len(known))
	for _, fact := range known {
		keys[fact.key()] = true
	}
	return distinct(where(facts, func(f Fact) bool { return !keys[f.key()] }))
}

func ofKind[K ~string](facts []Fact, kind K) []Fact {
	return where(facts, func(f Fact) bool { return f.Kind == string(kind) })
}

func where[T any](items []T, keep func(T) bool) []T {
	var kept []T
	for _, item := range items {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:])
}

// shortDigits is the length of a digest that can change no more than a class: 128 bits.
const shortDigits = 32

func shortDigest(text string) string { return digest(text)[:shortDigits] }
