//go:build !wasm

package main

import (
	"errors"
	"flag"
	"io/fs"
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

var jsRuntime = flag.String("js-runtime", "", `run the js target with this command in place of Node: "deno run -A"`)

// buildJS assembles the npm package outside the checkout and runs its launcher.
func buildJS(t *testing.T) runner {
	t.Helper()
	// A version manager's shim would not find its settings from a scenario's home folder.
	node, err := exec.Command("node", "--print", "process.execPath").Output()
	if err != nil {
		if os.Getenv("CI") == "true" {
			t.Fatalf("the js target needs Node 20 or later, and CI=true forbids skipping it: %v", err)
		}
		t.Skipf("the js target needs Node 20 or later: %v", err)
	}
	watchSources(t, filepath.Join(moduleRoot, "wasm"), filepath.Join(moduleRoot, "npm"))
	dir := t.TempDir()
	mustRun(t, exec.Command("node", filepath.Join(moduleRoot, "npm", "build.js"), dir))
	command := []string{strings.TrimSpace(string(node))}
	if *jsRuntime != "" {
		command = strings.Fields(*jsRuntime)
	}
	return asProcess(t, append(command, filepath.Join(dir, "bin", "skillvet.js"))...)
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
