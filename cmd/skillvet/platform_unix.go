//go:build unix

package main

import (
	"io/fs"
	"os"
	"syscall"
)

const errClosedPipe = syscall.EPIPE

func enableEscapes(*os.File) bool { return true }

// keepOwner stops a run as root, as in a container, from taking over the user's files. Nobody else
// may give a file away, so failure is normal.
func keepOwner(file *os.File, original fs.FileInfo) {
	if owner, ok := original.Sys().(*syscall.Stat_t); ok {
		_ = file.Chown(int(owner.Uid), int(owner.Gid))
	}
}
