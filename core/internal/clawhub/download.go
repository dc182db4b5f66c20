package clawhub

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/memfs"
	"github.com/skillvet/skillvet/core/internal/tree"
)

const (
	// maxZipBytes is the limit on an archive, and maxDownloadedBytes that on all which one run keeps in memory.
	maxZipBytes        = 64 << 20
	maxDownloadedBytes = 256 << 20
	// metaFile is added to every zip by the site. It differs in each version and is no part of the skill.
	metaFile     = "_meta.json"
	maxMetaBytes = 64 << 10
)

// Download returns the files of one version. They are in the folder that the tree's Archive names,
// which is "OWNER/SLUG@VERSION".
func (c *Client) Download(name Name, version string) (*tree.Tree, error) {
	// The site would answer a blank version with the latest.
	if !isVersion(version) {
		return nil, errors.New("its version number is malformed")
	}
	if c.downloaded >= maxDownloadedBytes {
		return nil, diag.LimitError(fmt.Sprintf("the downloads have reached the limit of %d MiB", maxDownloadedBytes>>20))
	}
	packed, err := c.get(c.route(name, []string{"download"}, "slug", name.Slug, "version", version),
		maxZipBytes, downloadTimeout)
	if err != nil {
		return nil, err
	}
	c.downloaded += len(packed)
	folder := name.String() + "@" + version
	// The archive's limits are checked before anything in it is read.
	if _, err := unpack(folder, packed); err != nil {
		return nil, err
	}
	archive, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, errNoZip
	}
	if err := c.checkContents(name, version, archive); err != nil {
		return nil, err
	}
	if packed, err = withoutMeta(archive); err != nil {
		return nil, errNoZip
	}
	return unpack(folder, packed)
}

var errNoZip = errors.New("the download is not a valid zip file")

// isVersion reports whether a version has only the characters of a semantic version.
func isVersion(version string) bool {
	return isWord(strings.ReplaceAll(version, "+", "."))
}

func unpack(folder string, packed []byte) (*tree.Tree, error) {
	files := memfs.New()
	if err := files.Add(folder, 0o644, packed); err != nil {
		return nil, err
	}
	archive, refused, err := tree.New(files, ".", false).OpenArchive(folder)
	if _, isLimit := errors.AsType[diag.LimitError](err); err != nil && !isLimit {
		return nil, errNoZip
	}
	if len(refused) > 0 {
		return nil, refused[0]
	}
	return archive, err
}

// checkContents makes sure that a zip is the version asked for, and the whole of it: the site leaves
// out, without a word, any file that is missing from its storage.
func (c *Client) checkContents(name Name, version string, archive *zip.Reader) error {
	if sent := versionIn(archive); sent != "" && sent != version {
		return fmt.Errorf("the site sent version %s instead", diag.Quote(oneLine(sent)))
	}
	var answer struct {
		Version struct{ Files []struct{ Path string } }
	}
	if err := c.getJSON(c.route(name, []string{"skills", name.Slug, "versions", version}), &answer); err != nil {
		c.Unchecked++
		return nil
	}
	present := map[string]bool{}
	for _, file := range archive.File {
		present[file.Name] = true
	}
	for _, file := range answer.Version.Files {
		if !present[file.Path] {
			return fmt.Errorf("the download lacks its file %s", diag.Quote(oneLine(file.Path)))
		}
	}
	return nil
}

// versionIn returns the version that the site's own file in a zip states, or "".
func versionIn(archive *zip.Reader) string {
	file, err := archive.Open(metaFile)
	if err != nil {
		return ""
	}
	defer func() { _ = file.Close() }()
	var meta struct{ Version string }
	_ = json.NewDecoder(io.LimitReader(file, maxMetaBytes)).Decode(&meta)
	return meta.Version
}

// withoutMeta copies the other entries as they are packed.
func withoutMeta(archive *zip.Reader) ([]byte, error) {
	var packed bytes.Buffer
	writer := zip.NewWriter(&packed)
	for _, file := range archive.File {
		if file.Name == metaFile {
			continue
		}
		if err := writer.Copy(file); err != nil {
			return nil, err
		}
		// Entries that overlap would be copied many times over.
		if packed.Len() > maxZipBytes {
			return nil, errNoZip
		}
	}
	err := writer.Close()
	return packed.Bytes(), err
}
