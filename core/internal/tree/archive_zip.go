package tree

import (
	"archive/zip"
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"github.com/skillvet/skillvet/core/internal/diag"
)

// From the zip specification, APPNOTE.TXT, sections 4.4.2 and 4.4.4.
const (
	creatorUnix, creatorMacOS = 3, 19
	encryptedFlag             = 1
)

func readZip(packed string) ([]packedEntry, error) {
	reader, err := zip.NewReader(strings.NewReader(packed), int64(len(packed)))
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, errors.New("it is not a valid zip file")
	}
	if err := checkArchiveLimits(reader.File, len(packed)); err != nil {
		return nil, err
	}
	entries := make([]packedEntry, len(reader.File))
	for i, file := range reader.File {
		switch {
		case file.Flags&encryptedFlag != 0:
			return nil, errors.New("it is encrypted; unpack it with its password and name the folder")
		case file.Method != zip.Store && file.Method != zip.Deflate:
			return nil, errors.New("it is compressed with another method than deflate; unpack it and name the folder")
		}
		creator := file.CreatorVersion >> 8
		entries[i] = packedEntry{
			name: file.Name, mode: file.Mode(), hasMode: creator == creatorUnix || creator == creatorMacOS,
			size: int64(file.UncompressedSize64), open: file.Open,
		}
		// Names are in code page 437 unless flagged as UTF-8, but many tools write UTF-8 without the flag.
		if !utf8.ValidString(file.Name) {
			entries[i].name, _ = charmap.CodePage437.NewDecoder().String(file.Name) // Every byte has a meaning.
		}
		if strings.HasSuffix(file.Name, "/") || strings.HasSuffix(file.Name, `\`) {
			entries[i].mode = fs.ModeDir
		}
	}
	return entries, nil
}

// checkArchiveLimits can trust the declared sizes, because archive/zip refuses to read past them.
func checkArchiveLimits(files []*zip.File, size int) error {
	if len(files) > maxArchiveEntries {
		return diag.LimitError(fmt.Sprintf("archive has %d entries; the limit is %d", len(files), maxArchiveEntries))
	}
	var tally archiveTally
	var packed uint64
	for _, file := range files {
		packed += min(file.CompressedSize64, maxArchiveBytes)
		if err := tally.add(file.Name, file.UncompressedSize64); err != nil {
			return err
		}
	}
	return tally.checkGrowth(min(packed, uint64(size)))
}
