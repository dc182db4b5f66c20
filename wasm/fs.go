//go:build js

package main

import (
	"io"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"
	"unsafe"
)

// readAhead is how much of a file crosses the bridge at once. Nearly every file of a skill fits, and
// so costs one call.
const readAhead = 256 << 10

// bridgeFS is the files of the JavaScript side: a disk, or a tree in memory.
type bridgeFS struct{}

func (bridgeFS) Stat(name string) (fs.FileInfo, error) { return describe("stat", name) }

func (bridgeFS) Lstat(name string) (fs.FileInfo, error) { return describe("lstat", name) }

func describe(operation, name string) (fs.FileInfo, error) {
	reply, err := callOn(operation, name)
	if err != nil {
		return nil, err
	}
	return parseInfo(name, reply), nil
}

func (bridgeFS) ReadLink(name string) (string, error) {
	reply, err := callOn("readlink", name)
	if err != nil {
		return "", err
	}
	return string(reply[0]), nil
}

func (bridgeFS) ReadDir(name string) ([]fs.DirEntry, error) {
	reply, err := callOn("readdir", name)
	if err != nil {
		return nil, err
	}
	entries := make([]fs.DirEntry, 0, len(reply)/2)
	for fields := range slices.Chunk(reply, 2) {
		entries = append(entries, dirEntry{dir: name, name: string(fields[0]), mode: parseMode(fields[1])})
	}
	slices.SortFunc(entries, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	return entries, nil
}

func (bridgeFS) Open(name string) (fs.File, error) {
	reply, err := callOn("open", name, strconv.Itoa(readAhead))
	if err != nil {
		return nil, err
	}
	info := parseInfo(name, reply)
	if info.IsDir() {
		return &folder{name: name, info: info}, nil
	}
	return file{io.NewSectionReader(&content{name: name, window: reply[2]}, 0, info.size), info}, nil
}

// ReadSmallFile spares Open's question for the file's type and size.
func (bridgeFS) ReadSmallFile(name string) (string, bool) {
	reply, err := callOn("read", name, "0", strconv.Itoa(readAhead))
	if err != nil || len(reply[0]) == readAhead {
		return "", false
	}
	// Nothing else holds the reply.
	return unsafe.String(unsafe.SliceData(reply[0]), len(reply[0])), true
}

// file holds nothing open on the JavaScript side, so a crash leaks no descriptor.
type file struct {
	*io.SectionReader
	info fileInfo
}

func (f file) Stat() (fs.FileInfo, error) { return f.info, nil }
func (file) Close() error                 { return nil }

// content reads a file through a window that starts at offset start.
type content struct {
	name   string
	start  int64
	window []byte
}

func (c *content) ReadAt(into []byte, offset int64) (int, error) {
	if offset < c.start || offset+int64(len(into)) > c.start+int64(len(c.window)) {
		reply, err := callOn("read", c.name, strconv.FormatInt(offset, 10), strconv.Itoa(max(len(into), readAhead)))
		if err != nil {
			return 0, err
		}
		c.start, c.window = offset, reply[0]
	}
	n := copy(into, c.window[offset-c.start:])
	if n < len(into) {
		return n, io.EOF
	}
	return n, nil
}

// folder is an open directory. [fs.ReadDir] lists it through bridgeFS.
type folder struct {
	name string
	info fileInfo
}

func (f *folder) Stat() (fs.FileInfo, error) { return f.info, nil }
func (*folder) Close() error                 { return nil }

func (f *folder) Read([]byte) (int, error) {
	return 0, &fs.PathError{Op: "read", Path: f.name, Err: systemError{code: "EISDIR", text: "is a directory"}}
}

type dirEntry struct {
	dir, name string
	mode      fs.FileMode
}

func (e dirEntry) Name() string               { return e.name }
func (e dirEntry) IsDir() bool                { return e.mode.IsDir() }
func (e dirEntry) Type() fs.FileMode          { return e.mode.Type() }
func (e dirEntry) Info() (fs.FileInfo, error) { return describe("lstat", path.Join(e.dir, e.name)) }

type fileInfo struct {
	name string
	mode fs.FileMode
	size int64
}

func (i fileInfo) Name() string      { return i.name }
func (i fileInfo) Size() int64       { return i.size }
func (i fileInfo) Mode() fs.FileMode { return i.mode }
func (i fileInfo) IsDir() bool       { return i.mode.IsDir() }
func (fileInfo) ModTime() time.Time  { return time.Time{} }
func (fileInfo) Sys() any            { return nil }

func parseInfo(name string, reply [][]byte) fileInfo {
	size, _ := strconv.ParseInt(string(reply[1]), 10, 64)
	return fileInfo{name: path.Base(name), mode: parseMode(reply[0]), size: size}
}

// The file types of a POSIX st_mode.
const (
	typeMask    = 0o170000
	typeFIFO    = 0o010000
	typeFolder  = 0o040000
	typeRegular = 0o100000
	typeSymlink = 0o120000
)

func parseMode(field []byte) fs.FileMode {
	posix, _ := strconv.Atoi(string(field))
	mode := fs.FileMode(posix).Perm()
	switch posix & typeMask {
	case typeRegular:
		return mode
	case typeFolder:
		return mode | fs.ModeDir
	case typeSymlink:
		return mode | fs.ModeSymlink
	case typeFIFO:
		return mode | fs.ModeNamedPipe
	}
	return mode | fs.ModeIrregular
}
