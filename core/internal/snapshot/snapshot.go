// Package snapshot is the files that a check sees: a file system, under an overlay that can add,
// change and remove files without touching it.
package snapshot

import (
	"errors"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/skillvet/skillvet/core/internal/memfs"
	"github.com/skillvet/skillvet/core/internal/tree"
)

// Snapshot is an [fs.FS]. It is safe for concurrent use between changes to its overlay.
type Snapshot struct {
	// WorkDir is the folder that shown paths are relative to.
	WorkDir string
	// ModesKnown is false where the file system does not report real permission bits.
	ModesKnown bool
	// Progress, if set, is told as work on the units goes on. It is called concurrently.
	Progress func(done, total int)

	base fs.FS
	// written and removed are the overlay, by real FS path. A written file shows even below a removed folder.
	written map[string]file
	removed map[string]bool
	// overlay holds the written files and the folders above them.
	overlay func() *memfs.FS
}

type file struct {
	text string
	mode fs.FileMode
}

// New returns a snapshot with an empty overlay.
func New(base fs.FS, workDir string, modesKnown bool) *Snapshot {
	s := &Snapshot{
		WorkDir: workDir, ModesKnown: modesKnown, base: base, written: map[string]file{}, removed: map[string]bool{},
	}
	s.rebuild()
	return s
}

// Tree returns a fresh view of the files. A view caches what it reads, so each check takes its own.
func (s *Snapshot) Tree() *tree.Tree {
	files := tree.New(s, s.WorkDir, s.ModesKnown)
	files.Progress = s.Progress
	return files
}

// Clone returns a snapshot whose overlay starts as this one's and changes apart from it.
func (s *Snapshot) Clone() *Snapshot {
	clone := *s
	clone.written, clone.removed = maps.Clone(s.written), maps.Clone(s.removed)
	clone.rebuild()
	return &clone
}

// Write adds or replaces a file, and adds the folders above it.
func (s *Snapshot) Write(name, text string, mode fs.FileMode) {
	s.written[name] = file{text, mode}
	s.rebuild()
}

// Remove hides a file, or a folder with all that is in it.
func (s *Snapshot) Remove(name string) {
	maps.DeleteFunc(s.written, func(other string, _ file) bool { return tree.Within(name, other) })
	s.removed[name] = true
	s.rebuild()
}

// Restore undoes [Snapshot.Write] or [Snapshot.Remove] of one path.
func (s *Snapshot) Restore(name string) {
	delete(s.written, name)
	delete(s.removed, name)
	s.rebuild()
}

// rebuild has the overlay's folders worked out at the next read, so that many writes cost one build.
func (s *Snapshot) rebuild() {
	s.overlay = sync.OnceValue(func() *memfs.FS {
		files := memfs.New()
		for _, name := range slices.Sorted(maps.Keys(s.written)) {
			// Only a path that is invalid, or lies below a written file, fails; it can hold no file.
			_ = files.Add(name, s.written[name].mode, []byte(s.written[name].text))
		}
		return files
	})
}

func (s *Snapshot) isRemoved(name string) bool {
	for ; len(s.removed) > 0 && name != "."; name = tree.Parent(name) {
		if s.removed[name] {
			return true
		}
	}
	return false
}

func (s *Snapshot) isOverlaid(name string) bool {
	_, isWritten := s.written[name]
	return isWritten || s.isRemoved(name)
}

// holder returns the file system to ask first about a path.
func (s *Snapshot) holder(name string) fs.FS {
	if s.isOverlaid(name) {
		return s.overlay()
	}
	return s.base
}

// Open opens a file.
func (s *Snapshot) Open(name string) (fs.File, error) { return s.holder(name).Open(name) }

// ReadSmallFile is [tree.SmallFileReader] where the file system below is one.
func (s *Snapshot) ReadSmallFile(name string) (string, bool) {
	if reader, ok := s.holder(name).(tree.SmallFileReader); ok {
		return reader.ReadSmallFile(name)
	}
	return "", false
}

// ReadLink returns a symlink's target.
func (s *Snapshot) ReadLink(name string) (string, error) {
	if s.isOverlaid(name) {
		return "", &fs.PathError{Op: "readlink", Path: name, Err: fs.ErrInvalid}
	}
	return fs.ReadLink(s.base, name)
}

// Lstat describes a path without following it.
func (s *Snapshot) Lstat(name string) (fs.FileInfo, error) {
	info, err := fs.Lstat(s.holder(name), name)
	if len(s.written) > 0 && errors.Is(err, fs.ErrNotExist) {
		return s.overlay().Lstat(name)
	}
	return info, err
}

// ReadDir lists a folder by name.
func (s *Snapshot) ReadDir(name string) ([]fs.DirEntry, error) {
	entries, err := fs.ReadDir(s.holder(name), name)
	if len(s.written)+len(s.removed) == 0 {
		return entries, err
	}
	added, notInOverlay := s.overlay().ReadDir(name)
	if notInOverlay == nil && errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	entries = slices.DeleteFunc(entries, func(entry fs.DirEntry) bool {
		return s.isOverlaid(tree.Join(name, entry.Name()))
	})
	entries = append(entries, added...)
	slices.SortStableFunc(entries, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	return slices.CompactFunc(entries, func(a, b fs.DirEntry) bool { return a.Name() == b.Name() }), err
}
