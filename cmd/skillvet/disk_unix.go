//go:build unix

package main

import (
	"sync"
	"syscall"
)

// smallFile is a buffer that nearly every file of a skill fits in.
type smallFile [256 << 10]byte

var smallFiles = sync.Pool{New: func() any { return new(smallFile) }}

// ReadSmallFile takes half the system calls of Open and Read, and walks the path only once.
func (disk) ReadSmallFile(name string) (string, bool) {
	fd, err := onDisk("open", name, func(path string) (int, error) {
		return syscall.Open(path, syscall.O_RDONLY|syscall.O_CLOEXEC|openWithoutWaiting, 0)
	})
	if err != nil {
		return "", false
	}
	defer func() { _ = syscall.Close(fd) }()
	buffer := smallFiles.Get().(*smallFile)
	defer smallFiles.Put(buffer)
	for size := 0; size < len(buffer); {
		n, err := syscall.Read(fd, buffer[size:])
		if err != nil {
			break
		}
		if n == 0 {
			return string(buffer[:size]), true
		}
		size += n
	}
	return "", false
}
