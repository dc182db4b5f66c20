//go:build !wasm

package main

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/rogpeppe/go-internal/testscript"
)

type scenarioCommand = func(ts *testscript.TestScript, negated bool, args []string)

// scenarioCommands are described in testdata/script/README.md.
func scenarioCommands(skillvet runner) map[string]scenarioCommand {
	return map[string]scenarioCommand{
		"exits":    command("N skillvet ARGS...", 2, exits(skillvet)),
		"crlf":     rewrite(func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") }),
		"bom":      rewrite(func(text string) string { return "\ufeff" + text }),
		"utf16":    rewrite(toUTF16),
		"unescape": rewrite(unescape),
		"chomp":    rewrite(func(text string) string { return strings.TrimSuffix(strings.TrimSuffix(text, "\n"), "\r") }),
		"undate":   rewrite(undate),
		"repeat":   command("FILE COUNT TEXT", 3, repeat),
		"rename":   command("OLD NEW", 2, rename),
		"zip":      command("ARCHIVE [ENTRY=]PATH...", 1, writeZip),
		"tgz":      command("ARCHIVE FOLDER", 2, writeTar),
		"mkfifo":   command("FILE", 1, func(ts *testscript.TestScript, args []string) { makeFIFO(ts, args[0]) }),
		"clawhub":  command("DIR", 1, serveClawHub),
		"frame":    command("FILE...", 1, frame),
		"mode":     command("MODE FILE...", 2, assertMode),
	}
}

// frame turns each line of a file into a message for the language server.
func frame(ts *testscript.TestScript, files []string) {
	work := (&url.URL{Scheme: "file", Path: path.Join("/", filepath.ToSlash(ts.Getenv("WORK")))}).String()
	rewrite(func(text string) (framed string) {
		for line := range strings.Lines(strings.ReplaceAll(text, "$URI", work)) {
			framed += fmt.Sprintf("Content-Length: %d\r\n\r\n%s", len(line), line)
		}
		return framed
	})(ts, false, files)
}

func command(usage string, minArgs int, run func(*testscript.TestScript, []string)) scenarioCommand {
	return func(ts *testscript.TestScript, negated bool, args []string) {
		if negated || len(args) < minArgs {
			ts.Fatalf("this command takes no ! and these arguments: %s", usage)
		}
		run(ts, args)
	}
}

func rewrite(change func(string) string) scenarioCommand {
	return command("FILE...", 1, func(ts *testscript.TestScript, files []string) {
		for _, file := range files {
			ts.Check(os.WriteFile(ts.MkAbs(file), []byte(change(ts.ReadFile(file))), 0o666))
		}
	})
}

func toUTF16(text string) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune("\ufeff" + text)) {
		data = binary.LittleEndian.AppendUint16(data, unit)
	}
	return string(data)
}

var escapeSequence = regexp.MustCompile(`\\([\\nrt]|x[[:xdigit:]]{2}|u[[:xdigit:]]{4}|U[[:xdigit:]]{8})`)

func unescape(text string) string {
	return escapeSequence.ReplaceAllStringFunc(text, func(sequence string) string {
		if value, err := strconv.Unquote(`"` + sequence + `"`); err == nil {
			return value
		}
		return sequence
	})
}

var signedAt = regexp.MustCompile(`("at": ?"|approved.* on )20\d\d-\d\d-\d\d(T\d\d:\d\d:\d\dZ)?`)

var signedWith = regexp.MustCompile(`("skillvet": ?")\d+\.\d+\.\d+[^"]*`)

// undate takes out of a signature what differs between runs and releases.
func undate(text string) string {
	return signedWith.ReplaceAllString(signedAt.ReplaceAllString(text, "${1}TIME"), "${1}VERSION")
}

func repeat(ts *testscript.TestScript, args []string) {
	count, err := strconv.Atoi(args[1])
	ts.Check(err)
	path := ts.MkAbs(args[0])
	ts.Check(os.MkdirAll(filepath.Dir(path), 0o777))
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	ts.Check(err)
	_, err = file.WriteString(strings.Repeat(unescape(args[2]), count))
	ts.Check(err)
	ts.Check(file.Close())
}

func rename(ts *testscript.TestScript, args []string) {
	if err := os.Rename(ts.MkAbs(args[0]), ts.MkAbs(unescape(args[1]))); err != nil {
		ts.Fatalf("%v", err)
	}
}

func writeZip(ts *testscript.TestScript, args []string) {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for _, arg := range args[1:] {
		prefix, source, renamed := strings.Cut(arg, "=")
		if !renamed {
			source = prefix
		}
		root := ts.MkAbs(source)
		ts.Check(filepath.Walk(root, func(path string, info fs.FileInfo, err error) error {
			if err != nil || info.IsDir() {
				return err
			}
			name := unescape(prefix) + filepath.ToSlash(path[len(root):])
			if prefix == "" {
				name = strings.TrimPrefix(name, "/")
			}
			return addToZip(archive, name, path, info.Mode())
		}))
	}
	ts.Check(archive.Close())
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), data.Bytes(), 0o666))
}

func addToZip(archive *zip.Writer, name, path string, mode fs.FileMode) error {
	header := &zip.FileHeader{Name: name, Method: zip.Deflate}
	header.SetMode(mode)
	entry, err := archive.CreateHeader(header)
	if err != nil {
		return err
	}
	var data []byte
	if target, linkErr := os.Readlink(path); linkErr == nil {
		data = []byte(filepath.ToSlash(target))
	} else if data, err = os.ReadFile(path); err != nil {
		return err
	}
	_, err = entry.Write(data)
	return err
}

func assertMode(ts *testscript.TestScript, args []string) {
	for _, file := range args[1:] {
		info, err := os.Lstat(ts.MkAbs(file))
		ts.Check(err)
		got := fmt.Sprintf("%03o", info.Mode().Perm())
		if info.Mode()&fs.ModeSymlink != 0 {
			got = "symlink"
		}
		if got != strings.TrimPrefix(args[0], "0") {
			ts.Fatalf("%s has mode %s, want %s", file, got, args[0])
		}
	}
}
