//go:build !wasm

package main

import (
	"errors"
	"io"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// target is one build of skillvet.
type target struct {
	name  string
	build func(t *testing.T) runner
}

// runner runs skillvet in a scenario and returns its exit status.
type runner func(ts *testscript.TestScript, args []string) int

var targets = []target{
	{"native", func(t *testing.T) runner { return asProcess(t, "skillvet") }},
	{"wasi", buildWASI},
	{"js", buildJS},
}

// asProcess tests the program that command starts as a process, and returns its runner.
func asProcess(t *testing.T, command ...string) runner {
	testProcess(t, command)
	return func(ts *testscript.TestScript, args []string) int {
		err := ts.Exec(command[0], slices.Concat(command[1:], args)...)
		if exit, ok := errors.AsType[*exec.ExitError](err); ok {
			return exit.ExitCode()
		}
		ts.Check(err)
		return 0
	}
}

// watchSources makes go test's result cache depend on files that only a child process reads. The
// cache records the size and time of whatever the test itself looks at.
func watchSources(t *testing.T, dirs ...string) {
	t.Helper()
	for _, dir := range append(dirs, filepath.Join(moduleRoot, "core")) {
		err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
			if err != nil {
				return err
			}
			if entry.Name() == "node_modules" {
				return fs.SkipDir
			}
			_, err = os.Stat(path)
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
}

func mustRun(t *testing.T, command *exec.Cmd) {
	t.Helper()
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", command, err, output)
	}
}

// processInput returns a scenario's environment and standard input, which testscript shows only to a
// child process. They come back through a file, to stay out of the scenario's log.
func processInput(ts *testscript.TestScript) (env map[string]string, stdin string) {
	file := ts.Getenv("WORK") + ".environ"
	ts.Check(ts.Exec(environCommand, file))
	environ, stdin, _ := strings.Cut(ts.ReadFile(file), "\x00\x00")
	ts.Check(os.Remove(file))
	env = map[string]string{}
	for variable := range strings.SplitSeq(environ, "\x00") {
		if name, value, _ := strings.Cut(variable, "="); name != "" {
			env[name] = value
		}
	}
	return env, stdin
}

const environCommand = "save-environ"

func saveEnviron() {
	stdin, err := io.ReadAll(os.Stdin)
	if err == nil {
		err = os.WriteFile(os.Args[1], append([]byte(strings.Join(os.Environ(), "\x00")+"\x00\x00"), stdin...), 0o600)
	}
	if err != nil {
		log.Fatal(err)
	}
}
