package main

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"syscall"

	"github.com/skillvet/skillvet/core/cli"
)

const openWithoutWaiting = 0

// addPlatform adds nothing: WASI has no modes, terminals or processes.
func addPlatform(*cli.System) {}

func workingDir() (string, error) {
	dir, err := os.Getwd()
	return path.Join("/", dir), err
}

func keepMode(*os.File, fs.FileInfo) error { return nil }

func isClosedPipe(err error) bool { return errors.Is(err, syscall.EPIPE) }

// guard has no interrupts to watch for: WASI delivers no signals.
func guard(create func() (undo func(), err error)) (func(), error) { return create() }

func stat(name string) (fs.FileInfo, error) { return markPipe(os.Stat(name)) }

func lstat(name string) (fs.FileInfo, error) { return markPipe(os.Lstat(name)) }

func readDir(name string) ([]fs.DirEntry, error) {
	entries, err := os.ReadDir(name)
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
