// Command skillvet lints and audits agent skills. This package connects the command line to a real
// machine, natively or under WASI.
package main

import (
	"fmt"
	"io"
	"os"
	"time"

	"github.com/skillvet/skillvet/core/cli"
)

// statusCannotRun is the command line's exit status for a run that could not be made.
const statusCannotRun = 2

func main() {
	dir, err := workingDir()
	if err != nil {
		fmt.Fprintf(os.Stderr, "skillvet: cannot find the working directory: %v\n", err)
		os.Exit(statusCannotRun)
	}
	system := cli.System{
		FS:        disk{},
		Dir:       fsPath(dir),
		Path:      func(typed string) string { return fsPath(absolute(dir, typed)) },
		Stdin:     os.Stdin,
		Stdout:    pipeWriter{os.Stdout},
		Stderr:    pipeWriter{os.Stderr},
		Getenv:    os.Getenv,
		Now:       time.Now,
		Sleep:     time.Sleep,
		WriteFile: writeFile,
		Reserve:   reserve,
	}
	if home, err := os.UserHomeDir(); err == nil {
		system.Home = system.Path(home)
	}
	addPlatform(&system)
	tuneCollector()
	os.Exit(cli.Run(os.Args[1:], system))
}

// pipeWriter drops what is written after the reader has gone, so that `skillvet | head` ends
// quietly and with the status of the run.
type pipeWriter struct{ to io.Writer }

func (w pipeWriter) Write(data []byte) (int, error) {
	n, err := w.to.Write(data)
	if isClosedPipe(err) {
		return len(data), nil
	}
	return n, err
}
