package main

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"structs"
	"sync"
	"syscall"
	"time"
)

func stat(name string) (fs.FileInfo, error) { return describe(name, os.Stat) }

func lstat(name string) (fs.FileInfo, error) { return describe(name, os.Lstat) }

func describe(name string, stat func(string) (fs.FileInfo, error)) (fs.FileInfo, error) {
	info, err := stat(name)
	if isUnmounted(err) {
		_, err := leadToMounts(name)
		return mountParent(path.Base(name)), err
	}
	return markPipe(info, err)
}

func readDir(name string) ([]fs.DirEntry, error) {
	entries, err := os.ReadDir(name)
	if isUnmounted(err) {
		return leadToMounts(name)
	}
	for i, entry := range entries {
		if entry.Type().IsRegular() {
			if info, err := markPipe(entry.Info()); err == nil {
				entries[i] = fs.FileInfoToDirEntry(info)
			}
		}
	}
	return entries, err
}

// markPipe corrects the mode of a FIFO. WASI has no file type for one, and Go takes an unknown type
// for a regular file.
func markPipe(info fs.FileInfo, err error) (fs.FileInfo, error) {
	if err == nil && info.Sys().(*syscall.Stat_t).Filetype == syscall.FILETYPE_UNKNOWN {
		return pipeInfo{info}, nil
	}
	return info, err
}

type pipeInfo struct{ fs.FileInfo }

func (p pipeInfo) Mode() fs.FileMode { return p.FileInfo.Mode() | fs.ModeNamedPipe }

// isUnmounted reports whether an error is Go's answer for a path outside every mounted folder.
func isUnmounted(err error) bool { return errors.Is(err, syscall.EBADF) }

// leadToMounts lists a folder above the mounted ones, such as "/home" when only "/home/me" is
// mounted. WASI has no such folders, but commands walk every path down from the root.
func leadToMounts(dir string) ([]fs.DirEntry, error) {
	var names []string
	for _, mount := range mounts() {
		if below, ok := strings.CutPrefix(mount, strings.TrimSuffix(dir, "/")+"/"); ok {
			name, _, _ := strings.Cut(below, "/")
			names = append(names, name)
		}
	}
	if len(names) == 0 {
		return nil, syscall.ENOENT
	}
	slices.Sort(names)
	var entries []fs.DirEntry
	for _, name := range slices.Compact(names) {
		entries = append(entries, fs.FileInfoToDirEntry(mountParent(name)))
	}
	return entries, nil
}

type mountParent string

func (m mountParent) Name() string     { return string(m) }
func (mountParent) Size() int64        { return 0 }
func (mountParent) Mode() fs.FileMode  { return fs.ModeDir | 0o500 }
func (mountParent) ModTime() time.Time { return time.Time{} }
func (mountParent) IsDir() bool        { return true }
func (mountParent) Sys() any           { return nil }

// mounts returns the paths of the folders that the runtime opened, whose descriptors follow the
// standard streams.
var mounts = sync.OnceValue(func() (paths []string) {
	var info prestat
	for fd := int32(3); fdPrestatGet(fd, &info) == 0; fd++ {
		if name := make([]byte, info.nameSize); len(name) > 0 && fdPrestatDirName(fd, &name[0], info.nameSize) == 0 {
			paths = append(paths, string(name))
		}
	}
	return paths
})

type prestat struct {
	_        structs.HostLayout
	_        uint8 // The kind, of which WASI has only one.
	nameSize uint32
}

//go:wasmimport wasi_snapshot_preview1 fd_prestat_get
func fdPrestatGet(fd int32, info *prestat) (errno uint32)

//go:wasmimport wasi_snapshot_preview1 fd_prestat_dir_name
func fdPrestatDirName(fd int32, name *byte, size uint32) (errno uint32)
