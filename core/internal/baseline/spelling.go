package baseline

import (
	"slices"

	"golang.org/x/text/unicode/norm"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/lint"
)

// identity is what a fingerprint is made of.
type identity struct{ rule, path, claim string }

func (id identity) composed() identity {
	return identity{id.rule, norm.NFC.String(id.path), norm.NFC.String(id.claim)}
}

func (id identity) fingerprint(n int) string {
	return lint.NthFingerprint(id.rule, id.path, id.claim, n)
}

// respell returns the entries with their accents encoded as in the run's findings, and with the
// fingerprints that go with that. A folder's name changes its encoding when it is copied to or from macOS.
func (r *Run) respell(entries []lint.BaselineEntry) []lint.BaselineEntry {
	type group struct {
		identity
		count int
	}
	identityOf := func(f *diag.Finding) identity { return identity{f.Rule, f.PathInRepo, f.Claim} }
	exact, composed := map[identity]bool{}, map[identity]group{}
	for i := range r.result.Unmerged {
		id := identityOf(&r.result.Unmerged[i])
		exact[id], composed[id.composed()] = true, group{id, composed[id.composed()].count + 1}
	}
	entries = slices.Clone(entries)
	renamed := map[string]string{}
	for i := range entries {
		entry := &entries[i]
		id := identity{entry.Rule, entry.Path, entry.Claim}
		now, found := composed[id.composed()]
		if !found || exact[id] {
			continue
		}
		if renamed[id.fingerprint(0)] == "" {
			for n := range now.count {
				renamed[id.fingerprint(n)] = now.fingerprint(n)
			}
		}
		if fingerprint := renamed[entry.Fingerprint]; fingerprint != "" {
			entry.Path, entry.Claim, entry.Fingerprint = now.path, now.claim, fingerprint
		}
	}
	return entries
}
