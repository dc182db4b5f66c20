package lineage

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/skillvet/skillvet/core/internal/capability"
	"github.com/skillvet/skillvet/core/internal/clawhub"
	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/drift/provenance"
	"github.com/skillvet/skillvet/core/internal/git"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// shellSafe matches an address that can be pasted into a command line as it is.
var shellSafe = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[\w./][\w@:./~+-]*$`) })

// Hint tells the user how to follow a record.
func Hint(r provenance.Record) string {
	source := capability.Excerpt(git.ShowURL(r.Address))
	isPlain := shellSafe().MatchString(source)
	switch {
	case r.Unreadable != "":
		return r.File + " may name a source, but cannot be read: " + r.Unreadable
	case isPlain && shellSafe().MatchString(r.Published):
		command := "skillvet lineage " + clawhub.Prefix + capability.Excerpt(r.Published)
		if source != clawhub.DefaultSite {
			command += " --registry " + source
		}
		return r.File + " names a source; to trace the published versions, run " + command
	case r.IsRegistry:
		return r.File + " says that the skill came from " + diag.Quote(source) +
			", which serves no git; download its versions and use --chain"
	case isPlain:
		return r.File + " names a source; to trace the skill there, add --upstream " + source
	}
	return r.File + " names a source that is not a plain git URL: " + diag.Quote(source)
}

func identifies(r provenance.Record, g *Generation) bool {
	if r.Version == g.ID || g.revision != nil && r.Version == g.revision.Tree {
		return true
	}
	return len(r.Version) == 2*sha256.Size && r.Version == installerHash(unit.Open(g.version.Location))
}

// installerHash is the hash of "npx skills": each path and then its bytes, in the order of JavaScript's localeCompare.
func installerHash(s *unit.Unit) string {
	files := slices.DeleteFunc(s.AllFiles(), func(f *unit.File) bool {
		return f.IsLink || strings.Contains("/"+f.Name, "/node_modules/")
	})
	slices.SortFunc(files, func(a, b *unit.File) int {
		return cmp.Or(cmp.Compare(collationKey(a.Name), collationKey(b.Name)), cmp.Compare(b.Name, a.Name))
	})
	sum := sha256.New()
	for _, file := range files {
		raw, _ := file.Raw() // An unreadable file gives a hash that matches no record.
		sum.Write([]byte(file.Name + raw))
	}
	return hex.EncodeToString(sum.Sum(nil))
}

// collationKey orders ASCII as Unicode's default collation does: punctuation, digits, then letters of either case.
func collationKey(name string) string {
	const punctuation = " _-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$"
	return strings.Map(func(r rune) rune {
		if i := strings.IndexRune(punctuation, r); i >= 0 {
			return rune(i)
		}
		return r
	}, strings.ToLower(name))
}
