//go:build !wasm

package main

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/experimental"
	"github.com/tetratelabs/wazero/imports/wasi_snapshot_preview1"
	"github.com/tetratelabs/wazero/sys"
)

// buildWASI compiles the module once and gives each run an instance of it. A process for each run
// would spend half a second loading the compiled code.
func buildWASI(t *testing.T) runner {
	t.Helper()
	watchSources(t, ".")
	file := filepath.Join(t.TempDir(), "skillvet.wasm")
	build := exec.Command("go", "build", "-buildvcs=false", "-trimpath", "-ldflags=-s -w", "-o", file, ".")
	build.Env = append(os.Environ(), "GOOS=wasip1", "GOARCH=wasm")
	mustRun(t, build)
	code, err := os.ReadFile(file)
	must(t, err)

	ctx := context.Background()
	engine := wazero.NewRuntime(ctx)
	t.Cleanup(func() { must(t, engine.Close(ctx)) })
	wasi_snapshot_preview1.MustInstantiate(ctx, engine)
	module, err := engine.CompileModule(experimental.WithCompilationWorkers(ctx, runtime.NumCPU()), code)
	must(t, err)

	return func(ts *testscript.TestScript, args []string) int {
		instance, err := engine.InstantiateModule(ctx, module, wasiConfig(ts, args))
		if exit, ok := errors.AsType[*sys.ExitError](err); ok {
			return int(exit.ExitCode())
		}
		ts.Check(err)
		ts.Check(instance.Close(ctx))
		return 0
	}
}

// wasiConfig mounts the whole disk, or else the folder in WASI_MOUNT under its own path.
func wasiConfig(ts *testscript.TestScript, args []string) wazero.ModuleConfig {
	dir := ts.MkAbs(".")
	volume := filepath.VolumeName(dir)
	mount := cmp.Or(ts.Getenv("WASI_MOUNT"), volume+string(filepath.Separator))
	config := wazero.NewModuleConfig().WithName("").
		WithArgs(append([]string{"skillvet"}, args...)...).
		WithSysWalltime().WithSysNanotime().WithRandSource(rand.Reader).
		WithFSConfig(wazero.NewFSConfig().WithDirMount(mount, filepath.ToSlash(mount[len(volume):])))
	env, stdin := processInput(ts)
	for name, value := range env {
		config = config.WithEnv(name, value)
	}
	return config.WithEnv("PWD", filepath.ToSlash(dir[len(volume):])).
		WithStdin(strings.NewReader(stdin)).WithStdout(ts.Stdout()).WithStderr(ts.Stderr())
}
