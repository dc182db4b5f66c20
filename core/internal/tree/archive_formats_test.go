package tree

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

func openPacked(packed []byte) (*Tree, []error, error) {
	return New(fstest.MapFS{"a": {Data: packed}}, ".", true).OpenArchive("a")
}

// tarOf fills each regular file with zeros.
func tarOf(headers ...tar.Header) []byte {
	var packed bytes.Buffer
	zipped, _ := gzip.NewWriterLevel(&packed, gzip.BestSpeed)
	writer := tar.NewWriter(zipped)
	for _, header := range headers {
		_ = writer.WriteHeader(&header)
		_, _ = writer.Write(make([]byte, header.Size))
	}
	_, _ = writer.Close(), zipped.Close()
	return packed.Bytes()
}

func zipOf(header zip.FileHeader) []byte {
	var packed bytes.Buffer
	writer := zip.NewWriter(&packed)
	_, _ = writer.CreateRaw(&header)
	_ = writer.Close()
	return packed.Bytes()
}

func TestArchivesThatAreRefused(t *testing.T) {
	file := tar.Header{Name: "x", Size: 10}
	whole := tarOf(file)
	link := tar.Header{Name: "y", Typeflag: tar.TypeLink, Linkname: "x"}
	for want, packed := range map[string][]byte{
		"it is encrypted":       zipOf(zip.FileHeader{Name: "x", Flags: encryptedFlag}),
		"another method":        zipOf(zip.FileHeader{Name: "x", Method: 14}),
		"cut short":             whole[:len(whole)-4],
		"not a valid tar file":  slices.Concat(whole, make([]byte, tarBlockBytes), whole),
		"more data after":       slices.Concat(whole, whole),
		"to no earlier entry":   tarOf(link),
		"25 times its size":     tarOf(tar.Header{Name: "x", Size: smallUnpackedBytes + 1}),
		"times its size":        tarOf(tar.Header{Name: "x", Size: smallUnpackedBytes}, link),
		"deeper than the limit": tarOf(tar.Header{Name: strings.Repeat("a/", maxEntryDepth+1) + "x"}),
		"20000 entries":         tarOf(slices.Repeat([]tar.Header{{Name: "x"}}, maxArchiveEntries+1)...),
	} {
		if _, _, err := openPacked(packed); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestGzipMayHaveSeveralMembersAndZerosAfterThem(t *testing.T) {
	unzipped, _ := gzip.NewReader(bytes.NewReader(tarOf(tar.Header{Name: "x"}, tar.Header{Name: "y", Size: 3})))
	plain, _ := io.ReadAll(unzipped)
	var members bytes.Buffer
	for block := range slices.Chunk(plain, tarBlockBytes) {
		zipped := gzip.NewWriter(&members)
		_, _ = zipped.Write(block)
		_ = zipped.Close()
	}
	for _, zeros := range []int{0, 1, 10240} {
		archive, _, err := openPacked(slices.Concat(members.Bytes(), make([]byte, zeros)))
		if err != nil {
			t.Fatalf("with %d zeros: %v", zeros, err)
		}
		if last, _ := archive.Read("a/y", 10); len(last) != 3 {
			t.Errorf("with %d zeros, the last entry is %q", zeros, last)
		}
	}
}

func TestTarEntriesStayInsideAndLinksAreKept(t *testing.T) {
	archive, refused, err := openPacked(tarOf(
		tar.Header{Name: "./x", Size: 3}, tar.Header{Name: "x", Size: 4}, tar.Header{Name: "../out"},
		tar.Header{Name: "hard", Typeflag: tar.TypeLink, Linkname: "./x"},
		tar.Header{Name: "soft", Typeflag: tar.TypeSymlink, Linkname: "/etc"}, tar.Header{Name: "soft/passwd"},
	))
	if err != nil || len(refused) != 3 {
		t.Fatalf("refused %v, error %v", refused, err)
	}
	hard, _ := archive.Read("a/hard", 10)
	if soft, _ := archive.ReadLink("a/soft"); hard == "" || soft != "/etc" {
		t.Errorf("hard link %q, symlink %q", hard, soft)
	}
}

func TestZipNamesAreUTF8OrCodePage437(t *testing.T) {
	for _, name := range []string{"caf\x82.md", "café.md"} {
		archive, _, err := openPacked(zipOf(zip.FileHeader{Name: name, NonUTF8: true}))
		if err != nil {
			t.Fatal(err)
		}
		if _, found := archive.Lookup("a", "café.md"); !found {
			t.Errorf("%q is not read as café.md", name)
		}
	}
}

func FuzzOpenArchive(f *testing.F) {
	packed := tarOf(tar.Header{Name: "x/y", Size: 3}, tar.Header{Name: "z", Typeflag: tar.TypeLink, Linkname: "x/y"})
	unzipped, _ := gzip.NewReader(bytes.NewReader(packed))
	plain, _ := io.ReadAll(unzipped)
	f.Add(packed)
	f.Add(plain)
	f.Add(zipOf(zip.FileHeader{Name: "x"}))
	f.Fuzz(func(t *testing.T, packed []byte) {
		if archive, _, err := openPacked(packed); err == nil {
			if top, _ := archive.List("."); len(top) != 1 {
				t.Fatalf("entries left the archive's folder: %v", top)
			}
		}
	})
}
