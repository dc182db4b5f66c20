package tree

import (
	"archive/tar"
	"bytes"
	"cmp"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
)

const tarBlockBytes = 512

// maxTarBytes bounds the stream itself, whose headers can be as large as its files.
const maxTarBytes = maxUnpackedBytes + 8*tarBlockBytes*maxArchiveEntries

var errNotTar = errors.New("it is not a valid tar file, or it is cut short")

func isGzip(head string) bool { return strings.HasPrefix(head, "\x1f\x8b") }

func isTar(head string) bool {
	const magicOffset = 257
	return len(head) > magicOffset && strings.HasPrefix(head[magicOffset:], "ustar")
}

// readTar unpacks a tar file, gzipped or not. It has no index, so each entry is held to the limits as it comes.
func readTar(packed string) ([]packedEntry, error) {
	stream := &io.LimitedReader{R: strings.NewReader(packed), N: maxTarBytes}
	if isGzip(packed) {
		unzipped := &paddedGzip{packed: packed, rest: strings.NewReader(packed)}
		if unzipped.nextMember() != nil {
			return nil, errNotTar
		}
		stream.R = unzipped
	}
	entries, err := readTarEntries(tar.NewReader(stream), uint64(len(packed)))
	if err == nil {
		err = checkPadding(stream)
	}
	if _, isPastLimit := errors.AsType[diag.LimitError](err); stream.N == 0 && !isPastLimit {
		return nil, errUnpacksTooFar
	}
	if err == nil && len(entries) == 0 {
		return nil, errNotTar
	}
	return entries, err
}

// paddedGzip reads gzip members that zeros may follow. The tar of macOS pads what it writes to a pipe.
type paddedGzip struct {
	packed string
	rest   *strings.Reader
	member gzip.Reader
}

func (p *paddedGzip) nextMember() error {
	err := p.member.Reset(p.rest)
	p.member.Multistream(false)
	return err
}

func (p *paddedGzip) Read(into []byte) (int, error) {
	n, err := p.member.Read(into)
	if errors.Is(err, io.EOF) && strings.TrimLeft(p.packed[len(p.packed)-p.rest.Len():], "\x00") != "" {
		err = p.nextMember()
	}
	return n, err
}

func readTarEntries(reader *tar.Reader, packedBytes uint64) ([]packedEntry, error) {
	var entries []packedEntry
	var tally archiveTally
	contents := map[string][]byte{}
	for {
		header, err := reader.Next()
		if errors.Is(err, io.EOF) {
			return withoutAppleDoubles(entries, contents), nil
		} else if err != nil && !errors.Is(err, tar.ErrInsecurePath) {
			return nil, errNotTar
		}
		data, isLinked := []byte(header.Linkname), header.Typeflag == tar.TypeSymlink
		if header.Typeflag == tar.TypeLink {
			if data, isLinked = contents[cleanEntryName(header.Linkname)]; !isLinked {
				return nil, fmt.Errorf("entry %s is a hard link to no earlier entry", diag.Quote(header.Name))
			}
		}
		size := uint64(max(header.Size, int64(len(data))))
		if err := cmp.Or(tally.add(header.Name, size), tally.checkGrowth(packedBytes)); err != nil {
			return nil, err
		}
		if !isLinked {
			if data, err = io.ReadAll(reader); err != nil {
				return nil, errNotTar
			}
			contents[cleanEntryName(header.Name)] = data
		}
		if header.Typeflag == tar.TypeXGlobalHeader {
			continue
		}
		entries = append(entries, packedEntry{
			name: header.Name, mode: header.FileInfo().Mode(), hasMode: true, size: int64(len(data)),
			open: func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(data)), nil },
		})
	}
}

// checkPadding reads to the end, where gzip keeps its checksum. Some unpackers read entries that
// follow the end of the first archive, so only zeros may.
func checkPadding(stream io.Reader) error {
	block := make([]byte, 64*tarBlockBytes)
	for {
		n, err := stream.Read(block)
		switch {
		case len(bytes.TrimLeft(block[:n], "\x00")) > 0:
			return errors.New("it holds more data after the end of its entries")
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return errNotTar
		}
	}
}

// withoutAppleDoubles drops the attributes that macOS packs beside each file. Other systems unpack
// them as files, so one stays if another entry names it.
func withoutAppleDoubles(entries []packedEntry, contents map[string][]byte) []packedEntry {
	isAttributes := func(entry packedEntry) bool {
		return isAppleDouble(entry.name, contents[cleanEntryName(entry.name)])
	}
	if !slices.ContainsFunc(entries, isAttributes) {
		return entries
	}
	named := map[string]bool{}
	isSeparator := func(c rune) bool { return c <= ' ' || strings.ContainsRune("/\\`'\"()[]<>,;:=|&", c) }
	for _, data := range contents {
		for word := range bytes.FieldsFuncSeq(data, isSeparator) {
			if bytes.HasPrefix(word, []byte("._")) {
				named[strings.TrimRight(string(word), ".!?")] = true
			}
		}
	}
	return slices.DeleteFunc(entries, func(entry packedEntry) bool {
		return isAttributes(entry) && !named[path.Base(entry.name)]
	})
}

// isAppleDouble reports the "._name" entry in which the tar of macOS keeps a file's attributes.
func isAppleDouble(name string, data []byte) bool {
	return strings.HasPrefix(path.Base(name), "._") && bytes.HasPrefix(data, []byte("\x00\x05\x16\x07"))
}
