// Package index measures skills.
package index

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/skillvet/skillvet/core/internal/claim"
	"github.com/skillvet/skillvet/core/internal/lint"
	"github.com/skillvet/skillvet/core/internal/secret"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// bytesPerToken is the usual rule of thumb for English.
const bytesPerToken = 4

// Orders are the ways to sort an index. The first is by path, and the others put the largest first.
var Orders = []string{"name", "lines", "links", "desc", "tokens"}

// Index is the size of each skill, in the shape of its JSON.
type Index struct {
	Version int     `json:"version"`
	Skills  []Entry `json:"skills"`
	// Totals adds up the skills that could be read.
	Totals Size               `json:"totals"`
	Config *lint.ConfigEffect `json:"config,omitempty"`
}

// Entry is one skill.
type Entry struct {
	Path string `json:"path"`
	Name string `json:"name"`
	// Size is nil when SKILL.md or its frontmatter cannot be read.
	Size *Size `json:"size"`
}

// Size measures a SKILL.md.
type Size struct {
	// Lines counts the body as body-too-long does.
	Lines int `json:"lines"`
	// Links counts the links to local files, whether or not those exist.
	Links int `json:"links"`
	// Description is in code points.
	Description int `json:"description"`
	// ListedTokens estimates the name and description, which are always in an agent's context, and
	// ActivationTokens the body, which enters it when the skill is used.
	ListedTokens     int `json:"listed_tokens"`
	ActivationTokens int `json:"activation_tokens"`
}

// Build measures what discovery found, and sorts it in one of the [Orders].
func Build(found *unit.Found, order string) *Index {
	index := &Index{Version: 1, Skills: unit.Each(found.Skills, func(s *unit.Unit) Entry {
		return Entry{s.Path(), strings.Clone(secret.Redact(s.Name())), measure(s)}
	})}
	for _, stray := range found.Strays {
		if stray.Kind == unit.Unreadable {
			index.Skills = append(index.Skills, Entry{Path: stray.Tree.Show(stray.Path)})
		}
	}
	slices.SortFunc(index.Skills, func(a, b Entry) int {
		return cmp.Or(b.rank(order)-a.rank(order), cmp.Compare(a.Path, b.Path))
	})
	index.Skills = slices.Compact(index.Skills)
	for _, entry := range index.Skills {
		if size := entry.Size; size != nil {
			index.Totals.Lines += size.Lines
			index.Totals.Links += size.Links
			index.Totals.Description += size.Description
			index.Totals.ListedTokens += size.ListedTokens
			index.Totals.ActivationTokens += size.ActivationTokens
		}
	}
	return index
}

func measure(s *unit.Unit) *Size {
	front := s.Fields()
	if front == nil {
		return nil
	}
	body, description := strings.TrimSpace(s.Main.Text().Text[front.BodyStart:]), front.Text("description")
	size := &Size{
		Description:  utf8.RuneCountInString(description),
		ListedTokens: tokens(len(s.Name()) + len(description)), ActivationTokens: tokens(len(body)),
	}
	if body != "" {
		size.Lines = strings.Count(body, "\n") + 1
	}
	for _, link := range claim.Links(s, s.Main) {
		if link.Path != "" {
			size.Links++
		}
	}
	if s.Main.Err() != nil {
		return nil
	}
	return size
}

func tokens(bytes int) int { return (bytes + bytesPerToken - 1) / bytesPerToken }

func (e Entry) rank(order string) int {
	switch {
	case order == "name":
		return 0
	case e.Size == nil:
		return -1
	case order == "lines":
		return e.Size.Lines
	case order == "links":
		return e.Size.Links
	case order == "desc":
		return e.Size.Description
	}
	return e.Size.ListedTokens + e.Size.ActivationTokens
}
