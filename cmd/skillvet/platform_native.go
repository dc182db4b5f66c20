//go:build !wasm

package main

import (
	"errors"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"syscall"

	"golang.org/x/term"

	"github.com/skillvet/skillvet/core/cli"
)

// openWithoutWaiting covers a file that turns into a FIFO between its stat and its opening.
const openWithoutWaiting = syscall.O_NONBLOCK

var stat, lstat, readDir = os.Stat, os.Lstat, os.ReadDir

func addPlatform(system *cli.System) {
	signal.Ignore(syscall.SIGPIPE)
	system.StdoutIsTerminal = isTerminal(os.Stdout)
	system.StderrIsTerminal = isTerminal(os.Stderr)
	system.Git = runGit
	system.TempDir = tempDir
	system.Get = get
	if runtime.GOOS != "windows" {
		system.Chmod = chmod
	}
}

func isTerminal(stream *os.File) bool {
	return term.IsTerminal(int(stream.Fd())) && enableEscapes(stream)
}

// workingDir has no symlinks in it, so that ".." means what it means to other programs.
func workingDir() (string, error) {
	dir, err := os.Getwd()
	if err != nil || runtime.GOOS == "windows" {
		return dir, err
	}
	return filepath.EvalSymlinks(dir)
}

func chmod(name string, mode fs.FileMode) error {
	_, err := onDisk("chmod", name, func(path string) (any, error) { return nil, os.Chmod(path, mode) })
	return err
}

// keepMode gives a replacement the permissions of the original, whatever the umask.
func keepMode(file *os.File, original fs.FileInfo) error {
	keepOwner(file, original)
	return file.Chmod(original.Mode().Perm())
}

func isClosedPipe(err error) bool { return errors.Is(err, errClosedPipe) }
