package lock

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/drift/profile"
	"github.com/skillvet/skillvet/core/internal/drift/provenance"
)

// The starts of git's conflict markers. No line of a lock starts with one.
const (
	oursMarker   = "<<<<<<<"
	baseMarker   = "|||||||"
	theirsMarker = "======="
	endMarker    = ">>>>>>>"
)

// ErrConflict is the error of [Parse] for a lock that [Merge] may be able to read. Git can also
// merge two additions of one skill without any marker, which leaves its entry there twice.
var ErrConflict = errors.New(`holds a merge conflict; run "skillvet approve PATH" on a skill that you have ` +
	"reviewed, which keeps the entries of both sides")

// Clash is an entry of which the two sides of a conflict approved different versions, or that
// git has put together from the lines of two.
type Clash struct {
	IsPlugin bool
	Path     string
}

// Merge reads a lock with git's conflict markers, and keeps the entries of both sides. Those that
// clash are left out, since nobody has reviewed the version that the merge made of them.
func Merge(text string) (*Lock, []Clash, error) {
	ours, theirs, isWellMarked := sides(text)
	if !isWellMarked {
		return nil, nil, errNotWhole
	}
	return MergeSides("", ours, theirs)
}

var errNotWhole = errors.New("holds a merge conflict whose sides are not whole locks; take one of them with " +
	`"git checkout --ours", then review and approve what "skillvet verify" lists`)

// MergeSides is [Merge] for the texts of the two sides. With that of their common ancestor, which may be
// empty, it also knows which side has updated or dropped an entry.
func MergeSides(baseText, oursText, theirsText string) (*Lock, []Clash, error) {
	ours, oursErr := decode(oursText)
	theirs, theirsErr := decode(theirsText)
	if oursErr != nil || theirsErr != nil {
		return nil, nil, errNotWhole
	}
	base, err := Parse(baseText)
	if err != nil {
		base = &Lock{}
	}
	skills, clashes := union(base.Skills, ours.Skills, theirs.Skills, false)
	plugins, pluginClashes := union(base.Plugins, ours.Plugins, theirs.Plugins, true)
	return &Lock{max(ours.Format, theirs.Format), skills, plugins}, append(clashes, pluginClashes...), nil
}

// sides returns the text as each side of its conflicts has it. The common ancestor's lines are dropped.
func sides(text string) (ours, theirs string, isWellMarked bool) {
	// follows gives the markers after which each may stand.
	follows := map[string][]string{
		oursMarker: {endMarker}, baseMarker: {oursMarker}, theirsMarker: {oursMarker, baseMarker}, endMarker: {theirsMarker},
	}
	var left, right strings.Builder
	last := endMarker
	for line := range strings.Lines(text) {
		if marker := line[:min(len(line), len(oursMarker))]; follows[marker] != nil {
			if !slices.Contains(follows[marker], last) {
				return "", "", false
			}
			last = marker
			continue
		}
		if last == endMarker || last == oursMarker {
			left.WriteString(line)
		}
		if last == endMarker || last == theirsMarker {
			right.WriteString(line)
		}
	}
	return left.String(), right.String(), last == endMarker
}

func union(base, ours, theirs []Entry, arePlugins bool) (kept []Entry, clashes []Clash) {
	ancestors, byPath := map[string]string{}, map[string][]Entry{}
	for _, entry := range base {
		ancestors[entry.Path] = entry.text()
	}
	for _, entry := range slices.Concat(ours, theirs) {
		byPath[entry.Path] = append(byPath[entry.Path], entry)
	}
	for _, name := range slices.Sorted(maps.Keys(byPath)) {
		entries := byPath[name]
		updates := slices.DeleteFunc(slices.Clone(entries), func(e Entry) bool { return e.text() == ancestors[name] })
		switch {
		case len(updates) == 0 && len(entries) == 1: // The other side has dropped it.
		case len(updates) == 0:
			kept = append(kept, entries[0])
		case slices.ContainsFunc(updates, func(e Entry) bool { return !e.isWhole() || !e.approvesSame(&updates[0]) }):
			clashes = append(clashes, Clash{arePlugins, name})
		case updates[0].Approved == nil && updates[len(updates)-1].Sources != nil:
			kept = append(kept, updates[len(updates)-1])
		default:
			kept = append(kept, updates[0])
		}
	}
	return kept, clashes
}

// isWhole reports whether an entry is well formed and, if it has a signature, as it was signed.
func (e *Entry) isWhole() bool {
	return e.problem() == "" && (e.Approved == nil || e.Approved.Digest == e.digest())
}

func (e *Entry) approvesSame(other *Entry) bool {
	// Without a digest, only the sketch may show that git has mixed the files of two versions.
	if e.Approved == nil && other.Approved == nil && !slices.Equal(e.Sketch, other.Sketch) {
		return false
	}
	return slices.EqualFunc(e.Files, other.Files, func(a, b profile.File) bool {
		return a.Path == b.Path && a.Hash == b.Hash
	}) && (e.Sources == nil || other.Sources == nil || provenance.SameOrigins(e.Sources, other.Sources))
}

// IsLock reports whether a text is a lock, or the merge conflict of two.
func IsLock(text string) bool {
	_, err := Parse(text)
	if errors.Is(err, ErrConflict) {
		_, _, err = Merge(text)
	}
	return err == nil
}
