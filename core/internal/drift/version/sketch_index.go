package version

import (
	"cmp"
	"slices"

	"github.com/skillvet/skillvet/core/internal/drift/profile"
)

// maxCandidates is how many old versions one new version is compared with in a round. It keeps the
// work in proportion to the number of versions.
const maxCandidates = 8

// sketchIndex finds the versions whose sketches hold a value. Versions are known by their positions,
// so that thousands of them leave the garbage collector no pointers to follow.
type sketchIndex struct {
	runs map[uint32]run
	// holders has the holders of each value in one run.
	holders []int32
	// votes is all zeros between searches.
	votes []int
}

type run struct{ start, length int32 }

func newSketchIndex(versions []*Version) *sketchIndex {
	entries := make([]uint64, 0, len(versions)*profile.SketchSize)
	for i, v := range versions {
		for _, value := range v.Contents().Sketch {
			entries = append(entries, uint64(value)<<32|uint64(i))
		}
	}
	slices.Sort(entries)
	x := &sketchIndex{runs: map[uint32]run{}, holders: make([]int32, len(entries)), votes: make([]int, len(versions))}
	start := 0
	for i, entry := range entries {
		x.holders[i] = int32(uint32(entry))
		if i+1 == len(entries) || entries[i+1]>>32 != entry>>32 {
			x.runs[uint32(entry>>32)], start = run{int32(start), int32(i + 1 - start)}, i+1
		}
	}
	return x
}

// candidates returns the versions that hold the most of a sketch's values. A value counts for more
// the fewer hold it, and of many holders only a few are looked at, starting from an offset.
func (x *sketchIndex) candidates(sketch profile.Sketch, offset int) []int32 {
	const fullVote = 1 << 20
	var found []int32
	for _, value := range sketch {
		at := x.runs[value]
		list := x.holders[at.start : at.start+at.length]
		for i := range min(len(list), maxCandidates) {
			holder := list[(offset+i)%len(list)]
			if x.votes[holder] == 0 {
				found = append(found, holder)
			}
			x.votes[holder] += max(fullVote/len(list), 1)
		}
	}
	slices.SortStableFunc(found, func(a, b int32) int { return cmp.Compare(x.votes[b], x.votes[a]) })
	for _, holder := range found {
		x.votes[holder] = 0
	}
	return found[:min(len(found), maxCandidates)]
}
