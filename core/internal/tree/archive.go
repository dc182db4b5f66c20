package tree

import (
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/literal"
	"github.com/skillvet/skillvet/core/internal/memfs"
)

// Limits on an archive. Uploads take 30 MB, and the largest real skill has 1,101 files.
const (
	maxArchiveBytes   = 64 << 20
	maxArchiveEntries = 20_000
	maxUnpackedBytes  = 128 << 20
	maxEntryDepth     = 100
	// Past smallUnpackedBytes, an archive may grow only maxGrowth times. Text packs about fourfold.
	smallUnpackedBytes = 8 << 20
	maxGrowth          = 25
)

// archiveExtensions mark a file as a packed skill. Its contents say how it is packed.
var archiveExtensions = []string{".zip", ".skill", ".tar.gz", ".tgz", ".tar"}

// IsArchive reports whether a file's name marks it as a packed skill.
func IsArchive(name string) bool {
	return slices.ContainsFunc(archiveExtensions, func(extension string) bool {
		return strings.EqualFold(name[max(0, len(name)-len(extension)):], extension)
	})
}

// StartsAsArchive reports whether a regular file is a zip, gzip or tar file by its first bytes.
func (t *Tree) StartsAsArchive(name string) bool {
	file, err := t.Open(name)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	head, _ := io.ReadAll(io.LimitReader(file, tarBlockBytes))
	return strings.HasPrefix(string(head), "PK\x03\x04") || isGzip(string(head)) || isTar(string(head))
}

// packedEntry is a file, folder or link in an archive of either format.
type packedEntry struct {
	name string
	mode fs.FileMode
	// hasMode tells that the mode comes from a system which keeps permissions.
	hasMode bool
	size    int64
	open    func() (io.ReadCloser, error)
}

// OpenArchive reads a zip or tar file into a tree in which the archive's own path is a folder. It
// also returns why any entry was left out.
func (t *Tree) OpenArchive(name string) (archive *Tree, refused []error, err error) {
	packed, err := t.Read(name, maxArchiveBytes)
	if err != nil {
		return nil, nil, err
	}
	read := readZip
	if extension := strings.ToLower(path.Ext(name)); isGzip(packed) || isTar(packed) ||
		!strings.HasPrefix(packed, "PK") && literal.InList(".gz .tgz .tar", extension) {
		read = readTar
	}
	entries, err := read(packed)
	if err != nil {
		return nil, nil, err
	}
	contents := memfs.New()
	archive = New(contents, t.WorkDir, true)
	archive.Archive, archive.Progress = name, t.Progress
	if err := contents.Add(name, fs.ModeDir, nil); err != nil {
		return nil, nil, err
	}
	for _, entry := range entries {
		archive.ModesKnown = archive.ModesKnown && entry.hasMode
		switch inner := cleanEntryName(entry.name); {
		case Within("__MACOSX", inner) && (entry.mode.IsDir() || strings.HasPrefix(path.Base(inner), "._")):
		case !fs.ValidPath(inner) || len(inner) > 1 && inner[1] == ':':
			refused = append(refused, fmt.Errorf("entry %s would be unpacked outside the archive's folder",
				diag.Quote(entry.name)))
		case contents.AddLazy(path.Join(name, inner), entry.mode, entry.size, entry.open) != nil:
			refused = append(refused, fmt.Errorf("entry %s would overwrite or pass through an earlier entry",
				diag.Quote(entry.name)))
		}
	}
	return archive, refused, nil
}

// cleanEntryName takes backslashes as separators, as unpackers do, since some Windows tools write them.
func cleanEntryName(name string) string {
	return path.Clean(strings.ToValidUTF8(strings.ReplaceAll(name, `\`, "/"), "\uFFFD"))
}

// archiveTally holds an archive's entries to the limits, before any of them is unpacked.
type archiveTally struct {
	entries  int
	unpacked uint64
}

func (a *archiveTally) add(name string, size uint64) error {
	a.entries, a.unpacked = a.entries+1, a.unpacked+min(size, maxUnpackedBytes+1)
	switch {
	case a.entries > maxArchiveEntries:
		return diag.LimitError(fmt.Sprintf("archive has more than the limit of %d entries", maxArchiveEntries))
	case a.unpacked > maxUnpackedBytes:
		return errUnpacksTooFar
	case strings.Count(name, "/")+strings.Count(name, `\`) > maxEntryDepth:
		return diag.LimitError(fmt.Sprintf("archive nests folders deeper than the limit of %d", maxEntryDepth))
	}
	return nil
}

var errUnpacksTooFar = diag.LimitError(
	fmt.Sprintf("archive unpacks to more than the limit of %d MiB", maxUnpackedBytes>>20))

func (a *archiveTally) checkGrowth(packed uint64) error {
	if a.unpacked > smallUnpackedBytes && a.unpacked > maxGrowth*packed {
		return diag.LimitError(fmt.Sprintf("archive unpacks to more than the limit of %d times its size", maxGrowth))
	}
	return nil
}
