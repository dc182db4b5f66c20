//go:build unix

package main

import (
	"syscall"

	"github.com/rogpeppe/go-internal/testscript"
)

func makeFIFO(ts *testscript.TestScript, name string) {
	ts.Check(syscall.Mkfifo(ts.MkAbs(name), 0o666))
}
