//go:build !wasm

package main

import (
	"errors"
	"flag"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

const (
	moduleRoot  = "../.."
	scenarioDir = moduleRoot + "/testdata/script"
)

var update = flag.Bool("update", false, "rewrite the scenarios' expected files from the native build's output")

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"skillvet": main, environCommand: saveEnviron})
}

// TestScripts runs every scenario on every target; testdata/script/README.md describes them.
func TestScripts(t *testing.T) {
	files := scenarioFiles(t)
	for _, target := range targets {
		t.Run(target.name, func(t *testing.T) {
			native := target.name == "native"
			if !native && (testing.Short() || *update) {
				t.Skip("-short and -update run the native build only")
			}
			testscript.Run(t, testscript.Params{
				Files:               files,
				Setup:               isolate,
				Condition:           target.condition,
				Cmds:                scenarioCommands(target.build(t)),
				UpdateScripts:       *update,
				RequireExplicitExec: true,
				RequireUniqueNames:  true,
			})
		})
	}
}

func scenarioFiles(t *testing.T) []string {
	t.Helper()
	var files []string
	err := filepath.WalkDir(scenarioDir, func(path string, _ fs.DirEntry, err error) error {
		if filepath.Ext(path) == ".txtar" {
			files = append(files, path)
		}
		return err
	})
	if err != nil || len(files) == 0 {
		t.Fatalf("no scenarios in %s: %v", scenarioDir, err)
	}
	return files
}

func (tg target) condition(name string) (bool, error) {
	switch name {
	case "native", "wasi", "js":
		return name == tg.name, nil
	case "modes":
		return tg.name != "wasi" && runtime.GOOS != "windows", nil
	case "git", "http":
		return tg.name != "wasi", nil
	case "root":
		return os.Geteuid() == 0, nil
	}
	return false, errors.New("unknown condition")
}

// isolate makes the work folder a repository root and the home folder, and makes commits repeatable.
func isolate(env *testscript.Env) error {
	env.Vars = append(env.Vars,
		"HOME="+env.WorkDir, "USERPROFILE="+env.WorkDir,
		"GIT_CEILING_DIRECTORIES="+filepath.Dir(env.WorkDir), "GIT_CONFIG_NOSYSTEM=1",
		"GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=init.defaultBranch", "GIT_CONFIG_VALUE_0=main",
	)
	for _, role := range []string{"GIT_AUTHOR", "GIT_COMMITTER"} {
		env.Vars = append(env.Vars,
			role+"_NAME=Test", role+"_EMAIL=test@example.com", role+"_DATE=2026-01-02T03:04:05Z")
	}
	return os.MkdirAll(filepath.Join(env.WorkDir, ".git"), 0o777)
}

// exits returns the command `exits N skillvet ARGS...` for one target.
func exits(run runner) func(*testscript.TestScript, []string) {
	return func(ts *testscript.TestScript, args []string) {
		want, err := strconv.Atoi(args[0])
		if err != nil || args[1] != "skillvet" {
			ts.Fatalf("usage: exits N skillvet ARGS...")
		}
		if got := run(ts, args[2:]); got != want {
			ts.Fatalf("exit status %d, want %d", got, want)
		}
	}
}
