package tree

import (
	"archive/zip"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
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

// IsArchive reports whether a file's name marks it as a packed skill.
func IsArchive(name string) bool {
	extension := strings.ToLower(path.Ext(name))
	return extension == ".zip" || extension == ".skill"
}

// OpenArchive reads a zip file into a tree in which the archive's own path is a folder. It also
// returns why any entry was left out.
func (t *Tree) OpenArchive(name string) (archive *Tree, refused []error, err error) {
	packed, err := t.Read(name, maxArchiveBytes)
	if err != nil {
		return nil, nil, err
	}
	reader, err := zip.NewReader(strings.NewReader(packed), int64(len(packed)))
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, nil, errors.New("it is not a valid zip file")
	}
	if err := checkArchiveLimits(reader.File, len(packed)); err != nil {
		return nil, nil, err
	}
	contents := memfs.New()
	archive = New(contents, t.WorkDir, true)
	archive.Archive, archive.Progress = name, t.Progress
	if err := contents.Add(name, fs.ModeDir, nil); err != nil {
		return nil, nil, err
	}
	for _, file := range reader.File {
		// Some Windows tools write backslashes, which unpackers take as separators.
		entry := strings.ReplaceAll(file.Name, `\`, "/")
		mode := file.Mode()
		if strings.HasSuffix(entry, "/") {
			mode = fs.ModeDir
		}
		const creatorUnix, creatorMacOS = 3, 19
		if creator := file.CreatorVersion >> 8; creator != creatorUnix && creator != creatorMacOS {
			archive.ModesKnown = false
		}
		switch entry = path.Clean(strings.ToValidUTF8(entry, "\uFFFD")); {
		case Within("__MACOSX", entry):
		case !fs.ValidPath(entry) || len(entry) > 1 && entry[1] == ':':
			refused = append(refused, fmt.Errorf("entry %s would be unpacked outside the archive's folder",
				diag.Quote(file.Name)))
		case contents.AddLazy(path.Join(name, entry), mode, int64(file.UncompressedSize64), file.Open) != nil:
			refused = append(refused, fmt.Errorf("entry %s would overwrite or pass through an earlier entry",
				diag.Quote(file.Name)))
		}
	}
	return archive, refused, nil
}

// checkArchiveLimits can trust the declared sizes, because archive/zip refuses to read past them.
func checkArchiveLimits(files []*zip.File, size int) error {
	if len(files) > maxArchiveEntries {
		return diag.LimitError(fmt.Sprintf("archive has %d entries; the limit is %d", len(files), maxArchiveEntries))
	}
	var packed, unpacked uint64
	for _, file := range files {
		packed += min(file.CompressedSize64, maxArchiveBytes)
		if unpacked += min(file.UncompressedSize64, maxUnpackedBytes+1); unpacked > maxUnpackedBytes {
			return diag.LimitError(fmt.Sprintf("archive unpacks to more than the limit of %d MiB", maxUnpackedBytes>>20))
		}
		if strings.Count(file.Name, "/")+strings.Count(file.Name, `\`) > maxEntryDepth {
			return diag.LimitError(fmt.Sprintf("archive nests folders deeper than the limit of %d", maxEntryDepth))
		}
	}
	if unpacked > smallUnpackedBytes && unpacked > maxGrowth*min(packed, uint64(size)) {
		return diag.LimitError(fmt.Sprintf("archive unpacks to more than the limit of %d times its size", maxGrowth))
	}
	return nil
}
