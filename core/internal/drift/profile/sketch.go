package profile

import (
	"encoding/base64"
	"encoding/binary"
	"errors"
	"slices"
)

// SketchSize is how many values a [Sketch] holds. That estimates a share to within 0.09, at 95% confidence.
const SketchSize = 128

// Shingles is the set of hashes of every five words in a row, in ascending order.
type Shingles []uint32

// Sorted sorts the values in place, and returns them without repeats.
func (s Shingles) Sorted() Shingles {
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

// Sketch is the smallest of a version's [Shingles], so two versions sample the text that they share alike.
type Sketch []uint32

// Sketch returns a copy of the first [SketchSize] values.
func (s Shingles) Sketch() Sketch { return Sketch(slices.Clone(s[:min(len(s), SketchSize)])) }

// Distance estimates how many shingles only one of two versions has, and how many they have in all.
// It uses whole numbers, so that every target rounds alike.
func (s Sketch) Distance(other Sketch) (different, total int64) {
	shared, sampled, last := merge(s, other, SketchSize)
	if total = int64(sampled); sampled < SketchSize {
		return int64(sampled - shared), total
	}
	total = max(total, (SketchSize-1)<<32/int64(last))
	return total * int64(sampled-shared) / SketchSize, total
}

// Similarity is the estimated Jaccard index, in percent.
func (s Sketch) Similarity(other Sketch) int {
	shared, sampled, _ := merge(s, other, SketchSize)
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

// UnmarshalText reads what MarshalText writes. It fails unless the values ascend.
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
