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

// addPlatform adds nothing: WASI has no modes, terminals, processes or network.
func addPlatform(*cli.System) {}

func workingDir() (string, error) {
	dir, err := os.Getwd()
	if err != nil {
		return "", err
	}
	if !path.IsAbs(dir) {
		return "", errors.New(`no folder is mounted at an absolute path; mount one as "/"`)
	}
	return path.Clean(dir), nil
}

func keepMode(*os.File, fs.FileInfo) error { return nil }

func isClosedPipe(err error) bool { return errors.Is(err, syscall.EPIPE) }

// guard has no interrupts to watch for: WASI delivers no signals.
func guard(create func() (undo func(), err error)) (func(), error) { return create() }
