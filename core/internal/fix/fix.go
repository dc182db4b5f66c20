// Package fix applies the fixes that findings carry. It works on a draft in memory, so that a file
// that takes several passes is still written once, and a preview shows exactly what would be written.
package fix

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"path"
	"slices"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/snapshot"
)

// maxFileBytes is the largest file that any rule reads.
const maxFileBytes = 16 << 20

// ErrChanged says that a file is no longer the one that was checked.
var ErrChanged = errors.New("it changed while it was being checked")

// Change is what becomes of one file.
type Change struct {
	// File is the real FS path.
	File             string
	Old, New         string
	OldMode, NewMode fs.FileMode
	// Fixed are the findings that the change puts right.
	Fixed []diag.Finding
	// Wrote says, for each of them, what its fix did.
	Wrote []string
	// Err says why the file must be left alone.
	Err error
}

// Draft is the fixes that have been made so far.
type Draft struct {
	// Fixed is the files with those fixes applied.
	Fixed *snapshot.Snapshot

	base    *snapshot.Snapshot
	changes map[string]*Change
}

// NewDraft starts a draft with no changes.
func NewDraft(base *snapshot.Snapshot) *Draft {
	return &Draft{base.Clone(), base, map[string]*Change{}}
}

// Changes returns the files that findings had fixes for, in the order of their paths.
func (d *Draft) Changes() []*Change {
	return slices.SortedFunc(maps.Values(d.changes), func(a, b *Change) int { return cmp.Compare(a.File, b.File) })
}

// Apply makes one pass with the findings of a check of the draft, and reports whether anything changed.
func (d *Draft) Apply(findings []diag.Finding) (changed bool) {
	byFile := map[string][]diag.Finding{}
	for _, finding := range findings {
		if finding.Fix != nil {
			byFile[finding.Fix.File] = append(byFile[finding.Fix.File], finding)
		}
	}
	for file, findings := range byFile {
		if d.changes[file] == nil {
			d.changes[file] = d.open(file)
		}
		change := d.changes[file]
		if change.Err != nil {
			continue
		}
		if change.apply(findings) {
			d.Fixed.Write(file, change.New, change.NewMode)
			changed = true
		} else if change.Err != nil {
			d.Fixed.Restore(file)
		}
	}
	return changed
}

func (d *Draft) open(file string) *Change {
	info, err := fs.Lstat(d.base, file)
	if err != nil {
		if d.inArchive(file) {
			err = errors.New("it is inside an archive; unpack it first")
		}
		return &Change{File: file, Err: err}
	}
	text, err := d.read(file)
	return &Change{File: file, Old: text, New: text, OldMode: info.Mode().Perm(), NewMode: info.Mode().Perm(), Err: err}
}

func (d *Draft) read(file string) (string, error) {
	return d.base.Tree().Read(file, maxFileBytes)
}

func (d *Draft) inArchive(file string) bool {
	for dir := path.Dir(file); dir != "."; dir = path.Dir(dir) {
		if info, err := fs.Lstat(d.base, dir); err == nil {
			return info.Mode().IsRegular()
		}
	}
	return false
}

// Verify fails when a file is no longer what its change started from.
func (d *Draft) Verify(change *Change) error {
	text, err := d.read(change.File)
	if err == nil && text != change.Old {
		return ErrChanged
	}
	return err
}

func (c *Change) apply(findings []diag.Finding) (changed bool) {
	source, mode := diag.NewSource(c.New), c.NewMode
	var all diag.Fix
	var taken claims
	var fixed []diag.Finding
	var wrote []string
	for _, finding := range findings {
		fix := finding.Fix
		if len(fix.Edits) > 0 && fix.Checksum != source.Checksum() {
			c.Err = ErrChanged
			return false
		}
		if !taken.take(fix.Edits) {
			continue
		}
		fixed, all.Edits = append(fixed, finding), append(all.Edits, fix.Edits...)
		wrote = append(wrote, describe(source, fix))
		all.DropBOM, all.UnixLineEndings = all.DropBOM || fix.DropBOM, all.UnixLineEndings || fix.UnixLineEndings
		if fix.Executable {
			// As "chmod +x" does: whoever may read the file may run it.
			const readBits, readToExecute = 0o444, 2
			mode |= mode & readBits >> readToExecute
		}
	}
	text := splice(source, &diag.Fix{Edits: all.Edits, DropBOM: all.DropBOM})
	if all.UnixLineEndings {
		text = splice(diag.NewSource(text), &diag.Fix{UnixLineEndings: true})
	}
	if text == c.New && mode == c.NewMode {
		return false
	}
	c.New, c.NewMode, c.Fixed = text, mode, append(c.Fixed, fixed...)
	c.Wrote = append(c.Wrote, wrote...)
	return true
}
