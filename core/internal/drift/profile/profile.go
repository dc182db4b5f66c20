// Package profile holds the record of a version that a lock stores: its files, facts and sketch.
package profile

import (
	"cmp"
	"slices"

	"github.com/skillvet/skillvet/core/internal/capability"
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

// Has reports whether the version had a file.
func (p *Profile) Has(name string) bool {
	_, found := slices.BinarySearchFunc(p.Files, name, func(f File, name string) int { return cmp.Compare(f.Path, name) })
	return found
}

// File identifies one file's contents. Neither digest depends on line endings or a byte-order mark.
type File struct {
	Path string `json:"path"`
	// Hash is the SHA-256 of the contents.
	Hash string `json:"sha256"`
	// NormalHash is a digest that ignores layout, quoting, comments in scripts and documentation links.
	NormalHash string `json:"essence"`
}

// OpaqueFile returns a file that is not split into words, so that no change to it is cosmetic.
func OpaqueFile(path, hash string) File {
	return File{Path: path, Hash: hash, NormalHash: hash[:ShortDigits]}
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
	// Mentions are what the files name that is no capability, such as a credential store.
	Mentions []Fact `json:"mentions"`
}

// The kinds of mention that do not come from sentences.
const (
	// SourceMention is a package that does not come from its usual registry, and where it does come from.
	SourceMention = "package-source"
	// ShebangMention is a script's first line, if that gives its interpreter options.
	ShebangMention = "shebang"
	// LanguageMention is the language of a file that has guards and is not in English.
	LanguageMention = "language"
)

// MentionKind returns the kind under which a profile holds a mention that the inventory found.
func MentionKind(name capability.Name) string {
	if name == capability.Address {
		return "named-host" // Release 0.1.0 gave "address" to one that prose sends to.
	}
	return string(name)
}

// Fact is one thing recognised at one place. Its text holds no secret.
type Fact struct {
	Kind   string `json:"kind"`
	Detail string `json:"detail,omitempty"`
	Light  bool   `json:"light,omitempty"`
	// Doubtful marks a use that may be no order to the agent, or no new power. It is worth watching.
	Doubtful bool   `json:"doubtful,omitempty"`
	Path     string `json:"path"`
	Line     int    `json:"line"`
	Text     string `json:"text"`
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
// What a file can do is kept for each file, since it is reviewed only as long as that file is there.
// Guards and waivers are told apart by their text, so they all stay.
func (f *Facts) Condensed() Facts {
	languages := Where(f.Mentions, func(f Fact) bool { return f.Kind == LanguageMention })
	others := Where(f.Mentions, func(f Fact) bool { return f.Kind != LanguageMention })
	return Facts{
		Capabilities: distinctInFile(f.Capabilities), Dependencies: Distinct(f.Dependencies),
		Guards: f.Guards, Waivers: f.Waivers,
		Findings: distinctInFile(f.Findings), Mentions: append(Distinct(others), languages...),
	}
}
