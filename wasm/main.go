//go:build js

// Command wasm is the js build. It runs one command line on the system that npm/src/bridge.js
// lends it, in Node or in a browser.
package main

import (
	"io"
	"io/fs"
	"runtime/debug"
	"slices"
	"strconv"
	"time"

	"github.com/skillvet/skillvet/core"
	"github.com/skillvet/skillvet/core/cli"
)

// With one thread, every collection is a pause, so the heap may grow fivefold between two. The
// limit keeps that well within what a wasm instance can address.
const gcPercent, softMemoryLimit = 400, 768 << 20

func main() {
	debug.SetGCPercent(gcPercent)
	debug.SetMemoryLimit(softMemoryLimit)
	features := askAll("features")
	system := cli.System{
		FS:               bridgeFS{},
		Dir:              ask("dir"),
		Home:             ask("home"),
		Path:             func(typed string) string { return ask("path", typed) },
		Stdout:           stream("stdout"),
		Stderr:           stream("stderr"),
		StdoutIsTerminal: slices.Contains(features, "stdoutIsTerminal"),
		StderrIsTerminal: slices.Contains(features, "stderrIsTerminal"),
		Getenv:           func(name string) string { return ask("getenv", name) },
		Now:              time.Now,
		Sleep:            time.Sleep,
		WriteFile:        writeFile,
	}
	if slices.Contains(features, "stdin") {
		system.Stdin = stdin{}
	}
	if slices.Contains(features, "reserve") {
		system.Reserve = reserve
	}
	if slices.Contains(features, "get") {
		system.Get = get
	}
	if slices.Contains(features, "chmod") {
		system.Chmod = chmod
	}
	if slices.Contains(features, "git") {
		system.Git, system.TempDir = git, tempDir
	}
	askAll("finish", strconv.Itoa(cli.Run(askAll("args"), system)))
}

// stream is the name of the operation that writes to it.
type stream string

func (s stream) Write(data []byte) (int, error) {
	if _, err := call(string(s), string(data)); err != nil {
		return 0, &fs.PathError{Op: "write", Path: "/dev/" + string(s), Err: err}
	}
	return len(data), nil
}

type stdin struct{}

func (stdin) Read(into []byte) (int, error) {
	if len(into) == 0 {
		return 0, nil
	}
	reply, err := await("stdin", strconv.Itoa(len(into)))
	if err != nil {
		return 0, &fs.PathError{Op: "read", Path: "/dev/stdin", Err: err}
	}
	if len(reply[0]) == 0 {
		return 0, io.EOF
	}
	return copy(into, reply[0]), nil
}

func reserve(name string) (release func(), err error) {
	if _, err := callOn("reserve", name); err != nil {
		return nil, err
	}
	return func() { _, _ = call("release", name) }, nil
}

func get(url string, maxBytes int, timeout time.Duration) (int, map[string]string, []byte, error) {
	reply, err := await("get", url, "skillvet/"+core.Version, strconv.Itoa(maxBytes),
		strconv.FormatInt(timeout.Milliseconds(), 10))
	if err != nil {
		return 0, nil, nil, err
	}
	headers := map[string]string{}
	for header := range slices.Chunk(reply[2:], 2) {
		headers[string(header[0])] = string(header[1])
	}
	status, err := strconv.Atoi(string(reply[0]))
	return status, headers, reply[1], err
}

func writeFile(name string, data []byte) error {
	_, err := callOn("write", name, string(data))
	return err
}

func chmod(name string, mode fs.FileMode) error {
	_, err := callOn("chmod", name, strconv.Itoa(int(mode.Perm())))
	return err
}

func git(dir string, stdin []byte, args ...string) ([]byte, error) {
	reply, err := call("git", append([]string{dir, string(stdin)}, args...)...)
	if err != nil {
		return nil, err
	}
	return reply[0], nil
}

func tempDir() (dir string, remove func(), err error) {
	reply, err := call("tempDir")
	if err != nil {
		return "", nil, err
	}
	dir = string(reply[0])
	return dir, func() { _, _ = call("removeTempDir", dir) }, nil
}
