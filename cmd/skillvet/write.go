package main

import (
	"errors"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"syscall"
)

const (
	// maxLinks is how many symlinks Linux follows for one path.
	maxLinks = 40
	// The modes of new files and folders are narrowed by the umask.
	newFileMode, newFolderMode = 0o666, 0o777
	ownerWrite                 = 0o200
)

func writeFile(name string, data []byte) error {
	_, err := onDisk("write", name, func(path string) (any, error) { return nil, write(path, data) })
	return err
}

func reserve(name string) (release func(), err error) {
	return onDisk("mkdir", name, func(path string) (func(), error) {
		return guard(func() (undo func(), err error) {
			return func() { _ = os.Remove(path) }, os.Mkdir(path, newFolderMode)
		})
	})
}

func write(path string, data []byte) error {
	existing, err := stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return replace(path, data, nil)
	case err != nil:
		return err
	case existing.IsDir():
		return syscall.EISDIR
	}
	// /dev/stdout may lead to a regular file, which the shell holds open and may be appending to.
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		if info, err := stream.Stat(); err == nil && os.SameFile(info, existing) {
			_, err = pipeWriter{stream}.Write(data)
			return err
		}
	}
	if !existing.Mode().IsRegular() {
		return writeInPlace(path, data)
	}
	if err := checkWritable(path, existing); err != nil {
		return err
	}
	return replace(path, data, existing)
}

// checkWritable refuses what a rename would otherwise replace regardless of its permissions. The
// mode stops root, and opening covers owners, access lists and WASI, which hides modes.
func checkWritable(path string, info fs.FileInfo) error {
	if info.Mode()&ownerWrite == 0 {
		return fs.ErrPermission
	}
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return file.Close()
}

func writeInPlace(path string, data []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	_, err = pipeWriter{file}.Write(data)
	return errors.Join(err, file.Close())
}

// replace writes data beside the file that path leads to, then renames it into place.
func replace(path string, data []byte, existing fs.FileInfo) error {
	path, err := followLinks(path)
	if err != nil {
		return err
	}
	dir, _ := filepath.Split(path)
	temp := dir + ".skillvet-" + strconv.FormatUint(rand.Uint64(), 16) + ".tmp"
	var file *os.File
	discard, err := guard(func() (undo func(), err error) {
		file, err = os.OpenFile(temp, os.O_WRONLY|os.O_CREATE|os.O_EXCL, newFileMode)
		return func() { _, _ = file.Close(), os.Remove(temp) }, err
	})
	if err != nil {
		return err
	}
	defer discard()
	if existing != nil {
		if err := keepMode(file, existing); err != nil {
			return err
		}
	}
	if _, err := file.Write(data); err != nil {
		return err
	}
	if err := errors.Join(file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(temp, path)
}

// followLinks finds the file behind a symlink, even one that does not exist yet. It cleans nothing,
// because ".." after a symlinked folder is the system's to resolve.
func followLinks(path string) (string, error) {
	for range maxLinks {
		target, err := os.Readlink(path)
		if err != nil {
			return path, nil // Whatever is not a link is the file to write.
		}
		if !filepath.IsAbs(target) {
			dir, _ := filepath.Split(path)
			target = dir + target
		}
		path = target
	}
	return "", syscall.ELOOP
}
