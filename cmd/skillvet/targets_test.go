//go:build !wasm

package main

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/imports/wasi_snapshot_preview1"
	"github.com/tetratelabs/wazero/sys"
)

const (
	// wasiRunner is the name under which the test binary acts as a WASI runtime.
	wasiRunner = "wasi-run"
	// statusRunnerFailed is a status that skillvet never exits with.
	statusRunnerFailed = 125
)

// target is one build of skillvet. Its build function returns the command line that starts it.
type target struct {
	name  string
	build func(t *testing.T) []string
}

var targets = []target{
	{"native", func(*testing.T) []string { return []string{"skillvet"} }},
	{"wasi", buildWASI},
	{"js", buildJS},
}

// buildJS assembles the npm package outside the checkout and returns its launcher.
func buildJS(t *testing.T) []string {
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
	return []string{strings.TrimSpace(string(node)), filepath.Join(dir, "bin", "skillvet.js")}
}

func buildWASI(t *testing.T) []string {
	t.Helper()
	watchSources(t, ".")
	dir := t.TempDir()
	module, cache := filepath.Join(dir, "skillvet.wasm"), filepath.Join(dir, "cache")
	build := exec.Command("go", "build", "-buildvcs=false", "-ldflags=-s -w", "-o", module, ".")
	build.Env = append(os.Environ(), "GOOS=wasip1", "GOARCH=wasm")
	mustRun(t, build)
	// The first run compiles the module into the cache that every scenario then reads.
	mustRun(t, exec.Command(wasiRunner, module, cache, "--version"))
	return []string{wasiRunner, module, cache}
}

// runWASI is the command `wasi-run MODULE CACHE ARGS...`. It mounts the whole disk, or else the folder
// in WASI_MOUNT under its own path.
func runWASI() {
	err := instantiateWASI(context.Background(), os.Args[1], os.Args[2], os.Args[3:])
	if exit, ok := errors.AsType[*sys.ExitError](err); ok {
		os.Exit(int(exit.ExitCode()))
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(statusRunnerFailed)
	}
}

func instantiateWASI(ctx context.Context, module, cacheDir string, args []string) error {
	code, err := os.ReadFile(module)
	if err != nil {
		return err
	}
	cache, err := wazero.NewCompilationCacheWithDir(cacheDir)
	if err != nil {
		return err
	}
	dir, err := os.Getwd()
	if err != nil {
		return err
	}
	volume := filepath.VolumeName(dir)
	mount := cmp.Or(os.Getenv("WASI_MOUNT"), volume+string(filepath.Separator))
	config := wazero.NewModuleConfig().
		WithArgs(append([]string{"skillvet"}, args...)...).
		WithStdout(os.Stdout).WithStderr(os.Stderr).
		WithSysWalltime().WithSysNanotime().WithRandSource(rand.Reader).
		WithFSConfig(wazero.NewFSConfig().WithDirMount(mount, filepath.ToSlash(mount[len(volume):])))
	for _, variable := range os.Environ() {
		if name, value, _ := strings.Cut(variable, "="); name != "" {
			config = config.WithEnv(name, value)
		}
	}
	config = config.WithEnv("PWD", filepath.ToSlash(dir[len(volume):]))
	runtime := wazero.NewRuntimeWithConfig(ctx, wazero.NewRuntimeConfig().WithCompilationCache(cache))
	wasi_snapshot_preview1.MustInstantiate(ctx, runtime)
	_, err = runtime.InstantiateWithConfig(ctx, code, config)
	return err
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
