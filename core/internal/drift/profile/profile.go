// Package profile holds what must be known of a version of a skill to judge a later one.
package profile

import (
	"crypto/sha256"
	"encoding/hex"
)

// CurrentAnalyser grows whenever a release records kinds of fact that earlier ones did not, so that
// their absence from an older profile is not taken for a change in the skill.
const CurrentAnalyser = 1

// Profile is what must be known of a version to judge a later one. Its paths start at the skill's folder.
type Profile struct {
	// Analyser is the [CurrentAnalyser] of the release that made the profile, or 0 for release 0.1.0.
	Analyser int    `json:"analyser,omitempty"`
	Files    []File `json:"files"`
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
	// NormalHash is a digest that ignores layout, quoting, comments in scripts and documentation links.
	NormalHash string `json:"essence"`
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

// Lists names the lists of facts, in the order of the lock file.
func (f *Facts) Lists() []FactList {
	return []FactList{
		{"capabilities", &f.Capabilities},
		{"dependencies", &f.Dependencies},
		{"guards", &f.Guards},
		{"waivers", &f.Waivers},
		{"findings", &f.Findings},
		{"mentions", &f.Mentions},
	}
}

// FactList is one list of facts under its key in the lock.
type FactList struct {
	Name  string
	Facts *[]Fact
}

// Add appends the facts of another file.
func (f *Facts) Add(other *Facts) {
	theirs := other.Lists()
	for i, list := range f.Lists() {
		*list.Facts = append(*list.Facts, *theirs[i].Facts...)
	}
}

// Condensed keeps one place for each thing, which is all that a comparison needs of an old version.
// Guards and waivers are told apart by their text, so they all stay.
func (f *Facts) Condensed() Facts {
	return Facts{
		Capabilities: Distinct(f.Capabilities), Dependencies: Distinct(f.Dependencies),
		Guards: f.Guards, Waivers: f.Waivers,
		Findings: Distinct(f.Findings), Mentions: Distinct(f.Mentions),
	}
}

// Digest returns the SHA-256 of a text, in hexadecimal.
func Digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:])
}

// ShortDigits is the length of a digest that can change no more than a class: 128 bits.
const ShortDigits = 32

// ShortDigest returns the first [ShortDigits] of a [Digest].
func ShortDigest(text string) string { return Digest(text)[:ShortDigits] }
