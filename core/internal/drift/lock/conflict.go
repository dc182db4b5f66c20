package lock

import (
	"errors"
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

// ErrConflict is the error of [Parse] for a lock that [Merge] may be able to read.
var ErrConflict = errors.New(`holds a merge conflict; run "skillvet approve PATH" on a skill that you have ` +
	"reviewed, which keeps the entries of both sides")

// Clash is an entry of which the two sides of a conflict approved different versions.
type Clash struct {
	IsPlugin   bool
	Name, Path string
}

// Merge reads a lock with git's conflict markers, and keeps the entries of both sides. Those that
// clash are left out, since nobody has reviewed the version that the merge made of them.
func Merge(text string) (*Lock, []Clash, error) {
	oursText, theirsText, isWellMarked := sides(text)
	ours, oursErr := Parse(oursText)
	theirs, theirsErr := Parse(theirsText)
	if !isWellMarked || oursErr != nil || theirsErr != nil {
		return nil, nil, errors.New("holds a merge conflict whose sides are not whole locks; take one of them with " +
			`"git checkout --ours", then review and approve what "skillvet verify" lists`)
	}
	skills, clashes := union(ours.Skills, theirs.Skills, false)
	plugins, pluginClashes := union(ours.Plugins, theirs.Plugins, true)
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

func union(ours, theirs []Entry, arePlugins bool) (kept []Entry, clashes []Clash) {
	onlyTheirs := map[string]Entry{}
	for _, entry := range theirs {
		onlyTheirs[entry.Path] = entry
	}
	for _, entry := range ours {
		other, isShared := onlyTheirs[entry.Path]
		delete(onlyTheirs, entry.Path)
		switch {
		case isShared && !entry.approvesSame(&other):
			clashes = append(clashes, Clash{arePlugins, entry.Name, entry.Path})
		case isShared && entry.Approved == nil && other.Sources != nil:
			kept = append(kept, other)
		default:
			kept = append(kept, entry)
		}
	}
	for _, entry := range theirs {
		if _, isLeft := onlyTheirs[entry.Path]; isLeft {
			kept = append(kept, entry)
		}
	}
	return kept, clashes
}

func (e *Entry) approvesSame(other *Entry) bool {
	switch {
	case e.Approved != nil && other.Approved != nil && e.Approved.Digest != other.Approved.Digest:
		return false
	case e.Approved == nil && other.Approved == nil && !slices.Equal(e.Sketch, other.Sketch):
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
