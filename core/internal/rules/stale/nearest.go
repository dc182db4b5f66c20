package stale

import (
	"maps"
	"slices"

	"github.com/skillvet/skillvet/core/internal/near"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// maxComparisons bounds the search for a "did you mean" in one unit, where every unknown name
// would otherwise be compared with every known one.
const maxComparisons = 200_000

// nearestKey returns the known name that a word may be a slip for, or "".
func nearestKey[V any](u *unit.Unit, word string, known map[string]V) string {
	type spentKey struct{}
	spent := unit.Memo(u, spentKey{}, func() *int { return new(int) })
	if *spent += len(known); *spent > maxComparisons {
		return ""
	}
	return near.InSorted(word, slices.Sorted(maps.Keys(known)))
}
