package tree

import (
	"archive/zip"
	"slices"
	"strings"
	"testing"
)

func entry(name string, packed, unpacked uint64) *zip.File {
	return &zip.File{FileHeader: zip.FileHeader{Name: name, CompressedSize64: packed, UncompressedSize64: unpacked}}
}

func TestArchiveLimitsHoldOnBothSides(t *testing.T) {
	for name, files := range map[string]func(extra uint64) []*zip.File{
		"entries": func(extra uint64) []*zip.File {
			return slices.Repeat([]*zip.File{entry("a", 1, 1)}, maxArchiveEntries+int(extra))
		},
		"unpacked": func(extra uint64) []*zip.File {
			return []*zip.File{entry("a", 32<<20, maxUnpackedBytes), entry("b", 0, extra)}
		},
		"depth": func(extra uint64) []*zip.File {
			return []*zip.File{entry(strings.Repeat("a/", maxEntryDepth+int(extra)), 0, 0)}
		},
		"small":  func(extra uint64) []*zip.File { return []*zip.File{entry("a", 1, smallUnpackedBytes+extra)} },
		"growth": func(extra uint64) []*zip.File { return []*zip.File{entry("a", 1<<20, maxGrowth<<20+extra)} },
	} {
		if err := checkArchiveLimits(files(0), maxArchiveBytes); err != nil {
			t.Errorf("%s at the limit: %v", name, err)
		}
		if checkArchiveLimits(files(1), maxArchiveBytes) == nil {
			t.Errorf("%s past the limit was accepted", name)
		}
	}
}
