package main

import (
	"io/fs"
	"os"

	"golang.org/x/sys/windows"
)

const errClosedPipe = windows.ERROR_NO_DATA

// enableEscapes asks the console to act on colour sequences instead of printing them.
func enableEscapes(stream *os.File) bool {
	console := windows.Handle(stream.Fd())
	var mode uint32
	return windows.GetConsoleMode(console, &mode) == nil &&
		windows.SetConsoleMode(console, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}

func keepOwner(*os.File, fs.FileInfo) {}
