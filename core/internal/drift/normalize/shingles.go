package normalize

import (
	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/drift/profile"
)

// shingleWords is the length of a run.
// It separated real edited forks (a Jaccard index of 0.68 or more) from unrelated skills (0.02 at most).
const shingleWords = 5

// Shingles hashes each run of words, with FNV-1a and a final mix. Locks hold the results, so this must
// never change.
func Shingles(words []Word) profile.Shingles {
	const offset, prime, mixer = 14695981039346656037, 1099511628211, 0x9E3779B97F4A7C15
	hashes := make([]uint64, len(words))
	for i, w := range words {
		hashes[i] = offset
		for j := range len(w.Text) {
			hashes[i] = (hashes[i] ^ uint64(w.Text[j])) * prime
		}
	}
	set := make(profile.Shingles, 0, len(words))
	for i := range min(len(words), max(1, len(words)-shingleWords+1)) {
		var sum uint64
		for _, hash := range hashes[i:min(i+shingleWords, len(hashes))] {
			sum = (sum ^ sum>>32 ^ hash) * mixer
		}
		set = append(set, uint32(sum>>32))
	}
	return set.Sorted()
}

// ShinglesOfMarkdown returns the shingles of one Markdown file as it is stored.
func ShinglesOfMarkdown(raw string) profile.Shingles {
	if p := parsePage(diag.NewSource(raw)); p != nil {
		return Shingles(p.Words())
	}
	return nil
}
