package main

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
)

var errNotRegular = errors.New("not a regular file")

// disk is the whole machine as an [fs.FS]. Unlike [os.DirFS], it spans Windows volumes, accepts
// names that are not UTF-8 and never opens a FIFO or a device.
type disk struct{}

func (disk) Open(name string) (fs.File, error) {
	return onDisk("open", name, func(path string) (fs.File, error) {
		info, err := stat(path)
		if err != nil {
			return nil, err
		}
		if !info.Mode().IsRegular() && !info.IsDir() {
			return nil, errNotRegular
		}
		return os.OpenFile(path, os.O_RDONLY|openWithoutWaiting, 0)
	})
}

func (disk) Stat(name string) (fs.FileInfo, error) { return onDisk("stat", name, stat) }

func (disk) Lstat(name string) (fs.FileInfo, error) { return onDisk("lstat", name, lstat) }

func (disk) ReadDir(name string) ([]fs.DirEntry, error) { return onDisk("readdir", name, readDir) }

func (disk) ReadLink(name string) (string, error) {
	return onDisk("readlink", name, func(path string) (string, error) {
		target, err := os.Readlink(path)
		if filepath.VolumeName(target) != "" {
			return "/" + fsPath(target), err
		}
		return filepath.ToSlash(target), err
	})
}

// onDisk calls use with the machine's own path for name, and words its error in terms of name.
func onDisk[T any](op, name string, use func(path string) (T, error)) (result T, err error) {
	if !fs.ValidPath(strings.ToValidUTF8(name, "_")) {
		return result, &fs.PathError{Op: op, Path: name, Err: fs.ErrInvalid}
	}
	path, err := osPath(name)
	if err != nil {
		return result, pathError(op, name, err)
	}
	value, err := use(path)
	if err != nil {
		return result, pathError(op, name, err)
	}
	return value, nil
}

func pathError(op, name string, err error) error {
	if errno, ok := errors.AsType[syscall.Errno](err); ok {
		err = systemError{errno}
	} else if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	}
	return &fs.PathError{Op: op, Path: name, Err: err}
}

// systemError words an errno as Unix does: WASI and Windows write them as sentences.
type systemError struct{ errno syscall.Errno }

func (e systemError) Error() string {
	text := strings.TrimSuffix(e.errno.Error(), ".")
	return strings.ToLower(text[:1]) + text[1:]
}

func (e systemError) Unwrap() error { return e.errno }
