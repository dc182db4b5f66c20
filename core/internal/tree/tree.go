// Package tree is a cached view of a file system in which case always matters and no symlink
// leads out of a given root. Its paths are FS paths: clean, slash-separated, with "." as the root.
package tree

import (
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/skillvet/skillvet/core/internal/diag"
)

// Tree is safe for concurrent use.
type Tree struct {
	// WorkDir is the folder that shown paths are relative to.
	WorkDir string
	// ModesKnown is false where the file system does not report real permission bits.
	ModesKnown bool
	// Archive is the path of the archive that this tree is the contents of, or empty.
	Archive string
	// Progress, if set, is told as work on the tree's skills goes on. It is called concurrently.
	Progress func(done, total int)

	fsys     fs.FS
	listings sync.Map // of *listing, by FS path
	// recent is indexed by the length of a path, which spares hashing those that are asked for repeatedly.
	recent  [256]atomic.Pointer[listing]
	derived sync.Map // see Cached
}

// New wraps a file system.
func New(fsys fs.FS, workDir string, modesKnown bool) *Tree {
	return &Tree{fsys: fsys, WorkDir: workDir, ModesKnown: modesKnown}
}

// Entry is one name in a folder.
type Entry struct {
	Name string
	// Type holds only the type bits of the mode.
	Type fs.FileMode
	// folder is set for a folder, so that a path is followed without looking up each of its prefixes.
	folder *listing
}

// IsLink reports whether the entry is a symlink.
func (e Entry) IsLink() bool { return e.Type&fs.ModeSymlink != 0 }

// PathIn is [Join] for an entry of a folder. All callers share one copy of a subfolder's path.
func (e Entry) PathIn(dir string) string {
	if e.folder != nil {
		return e.folder.dir
	}
	return Join(dir, e.Name)
}

// List returns the entries of a real folder, sorted by name. Each folder is read once.
func (t *Tree) List(dir string) ([]Entry, error) {
	return t.entriesOf(t.listingAt(dir))
}

type listing struct {
	dir     string
	once    sync.Once
	entries []Entry
	err     error
}

func (t *Tree) listingAt(dir string) *listing {
	slot := &t.recent[len(dir)%len(t.recent)]
	if list := slot.Load(); list != nil && list.dir == dir {
		return list
	}
	list, ok := t.listings.Load(dir)
	if !ok {
		list, _ = t.listings.LoadOrStore(dir, &listing{dir: dir})
	}
	slot.Store(list.(*listing))
	return list.(*listing)
}

func (t *Tree) entriesOf(list *listing) ([]Entry, error) {
	list.once.Do(func() { list.entries, list.err = t.readDir(list.dir) })
	return list.entries, list.err
}

func (t *Tree) readDir(dir string) ([]Entry, error) {
	found, err := fs.ReadDir(t.fsys, dir)
	entries := make([]Entry, len(found))
	for i, entry := range found {
		if entries[i] = (Entry{Name: entry.Name(), Type: entry.Type()}); entry.IsDir() {
			entries[i].folder = t.listingAt(Join(dir, entry.Name()))
		}
	}
	slices.SortFunc(entries, func(a, b Entry) int { return strings.Compare(a.Name, b.Name) })
	return entries, err
}

// Cached returns what build made of the tree for a key, calling it only the first time. Callers
// use a key type of their own.
func Cached[T any](t *Tree, key any, build func() T) T {
	value, ok := t.derived.Load(key)
	if !ok {
		value, _ = t.derived.LoadOrStore(key, sync.OnceValue(build))
	}
	return value.(func() T)()
}

// Lstat describes a path without following it.
func (t *Tree) Lstat(name string) (fs.FileInfo, error) { return fs.Lstat(t.fsys, name) }

// ReadLink returns a symlink's target as it is written.
func (t *Tree) ReadLink(name string) (string, error) { return fs.ReadLink(t.fsys, name) }

// Open opens a real, regular file.
func (t *Tree) Open(name string) (fs.File, error) { return t.fsys.Open(name) }

// SmallFileReader is a file system that has a quicker way than Open to read the usual file.
type SmallFileReader interface {
	// ReadSmallFile returns all of a file that is known to be regular. It reports false if the file is
	// large or cannot be read, and leaves that to Open.
	ReadSmallFile(name string) (text string, ok bool)
}

// Read returns the contents of a real, regular file, or a [diag.LimitError] past limit bytes.
func (t *Tree) Read(name string, limit int) (string, error) {
	if reader, ok := t.fsys.(SmallFileReader); ok && t.isRegular(name) {
		if text, ok := reader.ReadSmallFile(name); ok && len(text) <= limit {
			return text, nil
		}
	}
	file, err := t.Open(name)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil {
		return "", err
	}
	if info.Size() > int64(limit) {
		size, unit := limit>>20, "MiB"
		if size == 0 {
			size, unit = limit>>10, "KiB"
		}
		return "", diag.LimitError(fmt.Sprintf("file has %d bytes; the limit is %d %s", info.Size(), size, unit))
	}
	// The spare byte makes the reader reach the end, which is where an archive checks its checksum.
	data := make([]byte, info.Size()+1)
	size, err := io.ReadFull(file, data)
	isAtEnd := err == io.EOF || err == io.ErrUnexpectedEOF //nolint:errorlint // ReadFull does not wrap them.
	if err != nil && (!isAtEnd || size < len(data)-1) {
		return "", err
	}
	// Nothing else holds data, and a copy would double what a run allocates.
	return unsafe.String(unsafe.SliceData(data), size), nil
}

func (t *Tree) isRegular(name string) bool {
	entry, found := t.Lookup(Parent(name), path.Base(name))
	return found && entry.Name == path.Base(name) && entry.Type.IsRegular()
}

// Show returns a path as reports print it: relative to the working directory.
func (t *Tree) Show(name string) string { return Rel(t.WorkDir, name) }
