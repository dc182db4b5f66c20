package version

import (
	"slices"

	"github.com/skillvet/skillvet/core/internal/drift/profile"
)

// maxCandidates is how many old versions one new version is compared with in a round. It keeps the
// work in proportion to the number of versions.
const maxCandidates = 8

// sketchIndex finds the old sketches that share values with a new one. Sketches are known by their
// positions. It is built by passes over flat arrays, since a map or a comparison sort of so many values
// grows slower per value as they outgrow the processor's caches.
type sketchIndex struct {
	// old holds the values of the old sketches, in ascending order.
	old []sketchValue
	// shared holds, for each new sketch, a part of old for each value that both have.
	shared [][]indexRange
	// votes is all zeros between searches, and voted is room for the sketches that a search finds.
	votes []int
	voted []int32
}

type sketchValue struct {
	value  uint32
	sketch int32
}

type indexRange struct{ start, end int32 }

func newSketchIndex(before, after []profile.Sketch) *sketchIndex {
	x := &sketchIndex{
		old: sortedValues(before), shared: make([][]indexRange, len(after)), votes: make([]int, len(before)),
	}
	wanted := sortedValues(after)
	room := make([]indexRange, len(wanted))
	for i, sketch := range after {
		x.shared[i], room = room[:0:len(sketch)], room[len(sketch):]
	}
	start, end := 0, 0
	for _, v := range wanted {
		for start < len(x.old) && x.old[start].value < v.value {
			start++
		}
		for end = max(end, start); end < len(x.old) && x.old[end].value == v.value; {
			end++
		}
		if start < end {
			x.shared[v.sketch] = append(x.shared[v.sketch], indexRange{int32(start), int32(end)})
		}
	}
	return x
}

// sortedValues orders the values of all sketches with a radix sort. Equal ones keep the order of their sketches.
func sortedValues(sketches []profile.Sketch) []sketchValue {
	count := 0
	for _, sketch := range sketches {
		count += len(sketch)
	}
	values, sorted := make([]sketchValue, 0, count), make([]sketchValue, count)
	for i, sketch := range sketches {
		for _, value := range sketch {
			values = append(values, sketchValue{value, int32(i)})
		}
	}
	for shift := 0; shift < 32; shift += 8 {
		var next [256]int
		for _, v := range values {
			next[uint8(v.value>>shift)]++
		}
		at := 0
		for digit, n := range next {
			next[digit], at = at, at+n
		}
		for _, v := range values {
			digit := uint8(v.value >> shift)
			sorted[next[digit]] = v
			next[digit]++
		}
		values, sorted = sorted, values
	}
	return values
}

// candidates returns the old sketches that hold the most of a new one's values. A value counts for more
// the fewer hold it. Of many holders only a few are looked at, and each new sketch starts at another.
func (x *sketchIndex) candidates(sketch int) []int32 {
	const fullVote = 1 << 20
	x.voted = x.voted[:0]
	for _, part := range x.shared[sketch] {
		holders := x.old[part.start:part.end]
		for i := range min(len(holders), maxCandidates) {
			holder := holders[(sketch+i)%len(holders)].sketch
			if x.votes[holder] == 0 {
				x.voted = append(x.voted, holder)
			}
			x.votes[holder] += max(fullVote/len(holders), 1)
		}
	}
	best := make([]int32, 0, maxCandidates+1)
	for _, holder := range x.voted {
		at := len(best)
		for at > 0 && x.votes[best[at-1]] < x.votes[holder] {
			at--
		}
		best = slices.Insert(best, at, holder)
		best = best[:min(len(best), maxCandidates)]
	}
	for _, holder := range x.voted {
		x.votes[holder] = 0
	}
	return best
}
