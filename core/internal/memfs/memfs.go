// Package memfs is a file system in memory, for archives, git trees and the rules' examples.
// Unlike testing/fstest, it lists a folder without scanning every file, and follows no symlink.
package memfs

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"
	"time"
)

// FS is a tree of files. Once built, it is safe for concurrent use.
type FS struct{ nodes map[string]*node }

type node struct {
	name     string
	mode     fs.FileMode
	size     int64
	open     func() (io.ReadCloser, error)
	children map[string]*node
}

// New returns an empty file system.
func New() *FS {
	return &FS{nodes: map[string]*node{".": {name: ".", mode: fs.ModeDir | 0o755, children: map[string]*node{}}}}
}

// Add stores a file and the folders above it. With [fs.ModeSymlink], data is the link's target.
func (m *FS) Add(name string, mode fs.FileMode, data []byte) error {
	return m.AddLazy(name, mode, int64(len(data)), func() (io.ReadCloser, error) {
		return io.NopCloser(bytes.NewReader(data)), nil
	})
}

// AddLazy is [FS.Add] for contents that are produced only when they are read.
func (m *FS) AddLazy(name string, mode fs.FileMode, size int64, open func() (io.ReadCloser, error)) error {
	if !fs.ValidPath(name) {
		return fs.ErrInvalid
	}
	if old := m.nodes[name]; old != nil {
		if old.mode.IsDir() && mode.IsDir() {
			return nil
		}
		return fs.ErrExist
	}
	if err := m.AddLazy(path.Dir(name), fs.ModeDir|0o755, 0, nil); err != nil {
		return err
	}
	added := &node{name: path.Base(name), mode: mode, size: size, open: open}
	if mode.IsDir() {
		added.children = map[string]*node{}
	}
	m.nodes[name] = added
	m.nodes[path.Dir(name)].children[added.name] = added
	return nil
}

func (m *FS) find(op, name string) (*node, error) {
	if found := m.nodes[name]; found != nil {
		return found, nil
	}
	return nil, &fs.PathError{Op: op, Path: name, Err: fs.ErrNotExist}
}

// Open opens a file for reading.
func (m *FS) Open(name string) (fs.File, error) {
	found, err := m.find("open", name)
	if err != nil {
		return nil, err
	}
	if found.mode.IsDir() {
		return nil, &fs.PathError{Op: "open", Path: name, Err: errors.New("is a folder")}
	}
	contents, err := found.open()
	if err != nil {
		return nil, err
	}
	return file{contents, found}, nil
}

// ReadDir lists a folder by name.
func (m *FS) ReadDir(name string) ([]fs.DirEntry, error) {
	found, err := m.find("readdir", name)
	if err != nil {
		return nil, err
	}
	var entries []fs.DirEntry
	for _, child := range slices.Sorted(maps.Keys(found.children)) {
		entries = append(entries, fs.FileInfoToDirEntry(found.children[child]))
	}
	return entries, nil
}

// Lstat describes a file, a folder or a symlink itself.
func (m *FS) Lstat(name string) (fs.FileInfo, error) { return m.find("lstat", name) }

// ReadLink returns a symlink's target.
func (m *FS) ReadLink(name string) (string, error) {
	const pathMax = 4096
	link, err := m.Open(name)
	if err != nil {
		return "", err
	}
	target, err := io.ReadAll(io.LimitReader(link, pathMax))
	return string(target), errors.Join(err, link.Close())
}

type file struct {
	io.ReadCloser
	node *node
}

func (f file) Stat() (fs.FileInfo, error) { return f.node, nil }

func (n *node) Name() string       { return n.name }
func (n *node) Size() int64        { return n.size }
func (n *node) Mode() fs.FileMode  { return n.mode }
func (n *node) ModTime() time.Time { return time.Time{} }
func (n *node) IsDir() bool        { return n.mode.IsDir() }
func (n *node) Sys() any           { return nil }
