package unit

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/frontmatter"
	"github.com/skillvet/skillvet/core/internal/markdown"
	"github.com/skillvet/skillvet/core/internal/tree"
)

// Limits on a file, above the largest real ones that docs/measurements.md gives.
const (
	maxMarkdownBytes = 2 << 20
	maxFileBytes     = 16 << 20
)

// File is one file of a unit, read and parsed on first use. It is not safe for concurrent use.
type File struct {
	Spot
	// Name is the path from the unit's folder.
	Name string
	// Target is where Path leads: to itself, unless IsLink.
	Target tree.Target
	IsLink bool

	source      *diag.Source
	sourceErr   error
	front       *frontmatter.Frontmatter
	document    *markdown.Document
	documentErr error
	// isHeld says that [Unit.With] is using the file, or has found room for it.
	isHeld bool
}

// NewFile returns the file at a spot whose folder is real.
func NewFile(spot Spot, name string) *File {
	dir, base := tree.Parent(spot.Path), path.Base(spot.Path)
	entry, _ := spot.Tree.Lookup(dir, base)
	return &File{Spot: spot, Name: name, Target: spot.Tree.Resolve(spot.Repo, dir, base), IsLink: entry.IsLink()}
}

// Shown is the file's path as reports show it.
func (f *File) Shown() string { return f.Tree.Show(f.Path) }

// IsMarkdown reports whether the file's name marks it as Markdown.
func (f *File) IsMarkdown() bool { return isMarkdown(f.Path) }

func isMarkdown(name string) bool {
	extension := path.Ext(name)
	return strings.EqualFold(extension, ".md") || strings.EqualFold(extension, ".markdown")
}

// IsTest reports whether the file's name, or a folder between it and its unit, marks it as a test or test data.
func (f *File) IsTest() bool {
	return slices.ContainsFunc(strings.FieldsFunc(f.Name, func(r rune) bool { return strings.ContainsRune("/._", r) }),
		func(word string) bool {
			return slices.Contains([]string{"test", "tests", "testdata", "fixtures"}, word)
		})
}

// IsMedia reports whether the file's name marks it as an image, font, document or archive, which
// no rule reads.
func (f *File) IsMedia() bool {
	switch strings.ToLower(path.Ext(f.Path)) {
	case ".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".ico", ".icns", ".bmp", ".tiff", ".psd",
		".ttf", ".otf", ".woff", ".woff2", ".eot", ".mp3", ".mp4", ".mov", ".wav", ".ogg", ".webm",
		".pdf", ".docx", ".xlsx", ".pptx", ".zip", ".skill", ".gz", ".tgz", ".xz", ".bz2", ".7z":
		return true
	}
	return false
}

// ExecuteBit reports whether anyone may run the file, or what it links to, and whether that can be known.
func (f *File) ExecuteBit() (isSet, isKnown bool) {
	if !f.Tree.ModesKnown {
		return false, false
	}
	info, err := f.Tree.Lstat(f.Target.Path)
	return err == nil && info.Mode()&0o111 != 0, err == nil
}

// Raw reads the file as it is stored, text or not. Errors other than a [diag.LimitError] read as
// the end of a sentence about the file.
func (f *File) Raw() (string, error) {
	limit := maxFileBytes
	switch {
	case f.source != nil:
		return f.source.Raw, nil
	case f.IsLink && !f.Target.Exists():
		return "", linkError(f.Tree, f.Path, f.Target.Kind)
	case f.Target.Kind != tree.File:
		return "", errors.New("is not a regular file")
	case f.IsMarkdown():
		limit = maxMarkdownBytes
	}
	raw, err := f.Tree.Read(f.Target.Path, limit)
	if _, pastLimit := errors.AsType[diag.LimitError](err); err != nil && !pastLimit {
		err = fmt.Errorf("cannot be read: %s", diag.Cause(err))
	}
	return raw, err
}

// Source returns the file's text. It fails as [File.Raw] does, and on NUL or bad UTF-8.
func (f *File) Source() (*diag.Source, error) {
	if f.source == nil && f.sourceErr == nil {
		var raw string
		if raw, f.sourceErr = f.Raw(); f.sourceErr == nil {
			if f.sourceErr = checkText(raw); f.sourceErr == nil || strings.IndexByte(raw, 0) < 0 {
				f.source = diag.NewSource(raw)
			}
		}
	}
	if f.sourceErr != nil {
		return nil, f.sourceErr
	}
	return f.source, nil
}

// Text is [File.Source] for checks that one stray byte must not switch off: it is nil only when
// the file is unreadable or binary.
func (f *File) Text() *diag.Source {
	_, _ = f.Source()
	return f.source
}

func checkText(raw string) error {
	switch {
	case diag.IsUTF16(raw):
		return errors.New("is UTF-16, not UTF-8")
	case strings.IndexByte(raw, 0) >= 0:
		return errors.New("holds a NUL byte, so it is not UTF-8 text")
	case !utf8.ValidString(raw):
		line := 1
		for text := range strings.Lines(raw) {
			if !utf8.ValidString(text) {
				break
			}
			line++
		}
		return fmt.Errorf("is not UTF-8: line %d has a byte of another encoding", line)
	}
	return nil
}

// Frontmatter returns the file's frontmatter, or nil when the file is not text.
func (f *File) Frontmatter() *frontmatter.Frontmatter {
	if source, err := f.Source(); err == nil && f.front == nil {
		f.front = frontmatter.Parse(source.Text)
	}
	return f.front
}

// Markdown returns the parsed text below the frontmatter, or nil when [File.Err] says why not.
func (f *File) Markdown() *markdown.Document {
	if source, err := f.Source(); err == nil && f.document == nil && f.documentErr == nil {
		f.document, f.documentErr = markdown.Parse(source.Text, frontmatter.BodyStart(source.Text))
	}
	return f.document
}

// Err returns why an earlier call could not read or parse the file. It reads nothing itself.
func (f *File) Err() error {
	if f.sourceErr != nil {
		return f.sourceErr
	}
	return f.documentErr
}

// Size is how many bytes of the file are held in memory.
func (f *File) Size() int {
	if f.source == nil {
		return 0
	}
	return len(f.source.Raw)
}

// release forgets the file's contents.
func (f *File) release() {
	*f = File{Spot: f.Spot, Name: f.Name, Target: f.Target, IsLink: f.IsLink}
}
