package git

import (
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/memfs"
	"github.com/skillvet/skillvet/core/internal/tree"
)

// Limits on what is read from git. The largest real collection has about 10,000 files.
const (
	maxEntries         = 500_000
	maxDepth           = 100
	maxBlobBytes       = 256 << 20
	maxPrefetchedBytes = 512 << 20
)

// Place is a file or folder in a commit. Its Path starts at the repository's root, which is ".".
type Place struct{ Commit, Path string }

// Snapshot is a place, held in memory at the FS path that it has in the working tree.
type Snapshot struct {
	FS *memfs.FS
	// Submodules are the FS paths of the submodules, each of which is a file that names its commit.
	Submodules []string

	files []file
}

type file struct {
	treeEntry
	size int64
}

// Snapshots lists places; the files are read on demand or by [Repo.Prefetch]. A place that does
// not exist gives an empty repository.
func (r *Repo) Snapshots(places []Place) ([]*Snapshot, error) {
	listings, err := r.list(places)
	if err != nil {
		return nil, err
	}
	// A symlink can lead anywhere in the repository, and a path that git does not know may pass through one.
	var wider []Place
	var at []int
	for i, files := range listings {
		if places[i].Path != "." && (len(files) == 0 || slices.ContainsFunc(files, func(f file) bool {
			return f.mode == modeSymlink
		})) {
			wider, at = append(wider, Place{places[i].Commit, "."}), append(at, i)
		}
	}
	whole, err := r.list(wider)
	if err != nil {
		return nil, err
	}
	for n, i := range at {
		listings[i] = whole[n]
	}
	if err := r.measure(listings); err != nil {
		return nil, err
	}
	snapshots := make([]*Snapshot, len(places))
	for i, files := range listings {
		if snapshots[i], err = r.snapshot(files); err != nil {
			return nil, err
		}
	}
	return snapshots, nil
}

// list returns the files below each place, running git once for each level of folders.
func (r *Repo) list(places []Place) ([][]file, error) {
	type folder struct {
		place    int
		path, id string
	}
	specs := make([]string, len(places))
	for i, place := range places {
		specs[i] = FileAt(place.Commit, place.Path)
	}
	roots, err := r.describe(specs)
	if err != nil {
		return nil, err
	}
	var level []folder
	for i, root := range roots {
		if root.kind == "tree" {
			level = append(level, folder{i, places[i].Path, root.id})
		} else if places[i].Path == "." {
			return nil, ErrMissingObjects
		}
	}
	listings, counts := make([][]file, len(places)), make([]int, len(places))
	for depth := 0; len(level) > 0; depth++ {
		if depth > maxDepth {
			return nil, diag.LimitError(fmt.Sprintf("git tree nests folders deeper than the limit of %d", maxDepth))
		}
		ids := make([]string, len(level))
		for i, dir := range level {
			ids[i] = dir.id
		}
		contents, err := r.read(ids)
		if err != nil {
			return nil, err
		}
		var next []folder
		for _, dir := range level {
			entries, err := parseTree(dir.id, contents[dir.id])
			if err != nil {
				return nil, err
			}
			if counts[dir.place] += len(entries); counts[dir.place] > maxEntries {
				return nil, diag.LimitError(fmt.Sprintf("git tree has more than the limit of %d entries", maxEntries))
			}
			for _, entry := range entries {
				if entry.name = tree.Join(dir.path, entry.name); entry.mode == modeTree {
					next = append(next, folder{dir.place, entry.name, entry.id})
				} else {
					listings[dir.place] = append(listings[dir.place], file{treeEntry: entry})
				}
			}
		}
		level = next
	}
	return listings, nil
}

// measure fills in the sizes of files.
func (r *Repo) measure(listings [][]file) error {
	index := map[string]int{}
	var ids []string
	for _, files := range listings {
		for _, f := range files {
			if _, known := index[f.id]; !known && f.mode != modeSubmodule {
				index[f.id], ids = len(ids), append(ids, f.id)
			}
		}
	}
	objects, err := r.describe(ids)
	if err != nil {
		return err
	}
	for _, files := range listings {
		for i := range files {
			if files[i].mode == modeSubmodule {
				continue
			}
			found := objects[index[files[i].id]]
			if found.kind == "" {
				return ErrMissingObjects
			}
			files[i].size = found.size
		}
	}
	return nil
}

func (r *Repo) snapshot(files []file) (*Snapshot, error) {
	s := &Snapshot{FS: memfs.New()}
	if err := s.FS.Add(tree.Join(r.Dir, ".git"), fs.ModeDir, nil); err != nil {
		return nil, err
	}
	for _, f := range files {
		f.name = tree.Join(r.Dir, strings.ToValidUTF8(f.name, "\uFFFD"))
		var err error
		if f.mode == modeSubmodule {
			s.Submodules = append(s.Submodules, f.name)
			err = s.FS.Add(f.name, 0o644, []byte("Subproject commit "+f.id+"\n"))
		} else {
			s.files = append(s.files, f)
			err = s.FS.AddLazy(f.name, f.fileMode(), f.size, func() (io.ReadCloser, error) { return r.open(f) })
		}
		if err != nil {
			return nil, fmt.Errorf("git tree holds %s twice", diag.Quote(tree.Rel(r.Dir, f.name)))
		}
	}
	return s, nil
}

func (f file) fileMode() fs.FileMode {
	switch f.mode {
	case modeSymlink:
		return fs.ModeSymlink | 0o777
	case "100755":
		return 0o755
	}
	return 0o644
}

func (r *Repo) open(f file) (io.ReadCloser, error) {
	if f.size > maxBlobBytes {
		return nil, diag.LimitError(fmt.Sprintf("file has %d bytes; the limit in git is %d MiB", f.size, maxBlobBytes>>20))
	}
	contents, err := r.read([]string{f.id})
	return io.NopCloser(strings.NewReader(contents[f.id])), err
}

// Prefetch reads, in one run of git, the files of snapshots whose FS paths are wanted.
func (r *Repo) Prefetch(wanted func(name string) bool, snapshots ...*Snapshot) error {
	var files []file
	for _, s := range snapshots {
		for _, f := range s.files {
			if f.size <= maxPrefetchedBlob && wanted(f.name) {
				files = append(files, f)
			}
		}
	}
	_, err := r.prefetch(files)
	return err
}

// prefetch returns the contents of files by id.
func (r *Repo) prefetch(files []file) (map[string]string, error) {
	var ids []string
	var total int64
	seen := map[string]bool{}
	for _, f := range files {
		if !seen[f.id] {
			seen[f.id], ids, total = true, append(ids, f.id), total+f.size
		}
	}
	if total > maxPrefetchedBytes {
		return nil, diag.LimitError(fmt.Sprintf("the skills hold more than the limit of %d MiB in git; name fewer of them",
			maxPrefetchedBytes>>20))
	}
	return r.read(ids)
}
