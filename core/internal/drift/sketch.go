package drift

import (
	"encoding/base64"
	"encoding/binary"
	"errors"
	"slices"
)

const (
	// shingleWords separated edited forks (0.68 and more) from strangers (0.02 at most) in real copies.
	shingleWords = 5
	// sketchSize estimates a share to within 0.09, nineteen times in twenty.
	sketchSize = 128
)

// Shingles is the set of hashes of every five words in a row, in ascending order.
type Shingles []uint32

// shinglesOf hashes with FNV-1a and a final mix. Locks hold the results, so this must never change.
func shinglesOf(words []word) Shingles {
	const offset, prime, mixer = 14695981039346656037, 1099511628211, 0x9E3779B97F4A7C15
	hashes := make([]uint64, len(words))
	for i, w := range words {
		hashes[i] = offset
		for j := range len(w.text) {
			hashes[i] = (hashes[i] ^ uint64(w.text[j])) * prime
		}
	}
	set := make(Shingles, 0, len(words))
	for i := range min(len(words), max(1, len(words)-shingleWords+1)) {
		var sum uint64
		for _, hash := range hashes[i:min(i+shingleWords, len(hashes))] {
			sum = (sum ^ sum>>32 ^ hash) * mixer
		}
		set = append(set, uint32(sum>>32))
	}
	return set.sorted()
}

func (s Shingles) sorted() Shingles {
	slices.Sort(s)
	return slices.Compact(s)
}

// Overlap returns the share of all shingles that both sets have, and the share of the smaller set that the other has.
func (s Shingles) Overlap(other Shingles) (jaccard, containment float64) {
	shared, all, _ := merge(s, other, len(s)+len(other))
	if shared == 0 {
		return 0, 0
	}
	return float64(shared) / float64(all), float64(shared) / float64(min(len(s), len(other)))
}

// merge walks up to limit values of the union of two ascending lists.
func merge(a, b []uint32, limit int) (shared, all int, last uint32) {
	for ; all < limit && len(a)+len(b) > 0; all++ {
		switch {
		case len(b) == 0 || len(a) > 0 && a[0] < b[0]:
			last, a = a[0], a[1:]
		case len(a) == 0 || b[0] < a[0]:
			last, b = b[0], b[1:]
		default:
			last, a, b, shared = a[0], a[1:], b[1:], shared+1
		}
	}
	return shared, all, last
}

// Sketch is the smallest of a version's [Shingles], which makes it a sample that two versions draw alike.
type Sketch []uint32

func (s Shingles) sketch() Sketch { return Sketch(slices.Clone(s[:min(len(s), sketchSize)])) }

// distance estimates how many shingles only one of two versions has, and how many they have in all.
// It uses whole numbers, so that every target rounds alike.
func (s Sketch) distance(other Sketch) (different, total int64) {
	shared, sampled, last := merge(s, other, sketchSize)
	if total = int64(sampled); sampled < sketchSize {
		return int64(sampled - shared), total
	}
	total = max(total, (sketchSize-1)<<32/int64(last))
	return total * int64(sampled-shared) / sketchSize, total
}

// similarity is the estimated Jaccard index, in percent.
func (s Sketch) similarity(other Sketch) int {
	shared, sampled, _ := merge(s, other, sketchSize)
	return 100 * shared / max(sampled, 1)
}

// MarshalText writes the values big-endian, in base 64.
func (s Sketch) MarshalText() ([]byte, error) {
	var data []byte
	for _, value := range s {
		data = binary.BigEndian.AppendUint32(data, value)
	}
	return base64.StdEncoding.AppendEncode(nil, data), nil
}

// UnmarshalText refuses what MarshalText cannot have written.
func (s *Sketch) UnmarshalText(text []byte) error {
	errDamaged := errors.New("a sketch is malformed")
	data, err := base64.StdEncoding.AppendDecode(nil, text)
	if err != nil || len(data)%4 != 0 {
		return errDamaged
	}
	*s = Sketch{}
	for chunk := range slices.Chunk(data, 4) {
		value := binary.BigEndian.Uint32(chunk)
		if len(*s) > 0 && value <= (*s)[len(*s)-1] {
			return errDamaged
		}
		*s = append(*s, value)
	}
	return nil
}
