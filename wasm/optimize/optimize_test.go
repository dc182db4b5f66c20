package main

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/imports/wasi_snapshot_preview1"
)

func TestOptimize(t *testing.T) {
	linked := link(t, "-w")
	optimized, err := optimize(linked, false)
	if err != nil {
		t.Fatal(err)
	}
	t.Run("the program does the same", func(t *testing.T) {
		want := run(t, linked)
		if !strings.HasSuffix(want, "\ndone\n") {
			t.Fatalf("the program as linked printed:\n%s", want)
		}
		if got := run(t, optimized); got != want {
			t.Errorf("got:\n%s\nwant:\n%s", got, want)
		}
	})
	t.Run("every shortcut has found its function", func(t *testing.T) {
		files, err := shortcuts.ReadDir("shortcuts")
		if err != nil {
			t.Fatal(err)
		}
		for _, file := range files {
			name := strings.TrimSuffix(file.Name(), ".wat")
			if !bytes.Contains(linked, appendSized(nil, []byte(name))) {
				t.Errorf("Go has no function %s", name)
			}
		}
	})
	// A function of an unknown shape is left alone, so a new Go could take the gain away unnoticed.
	t.Run("no table of jumps is left", func(t *testing.T) {
		table := []byte{opBlock, noResult, opLocalGet, pcLocal, opBrTable}
		if before, after := bytes.Count(linked, table), bytes.Count(optimized, table); before == 0 || after > 0 {
			t.Errorf("%d of %d tables are left", after, before)
		}
	})
}

func TestOptimizeRefuses(t *testing.T) {
	for want, module := range map[string][]byte{
		"not a WebAssembly module": []byte("#!/bin/sh"),
		"without -s":               link(t, "-s"),
	} {
		if _, err := optimize(module, false); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got error %v, want one with %q", err, want)
		}
	}
}

// link builds the test's program for WASI, whose functions have the same shape as those for js.
func link(t *testing.T, flags string) []byte {
	t.Helper()
	program, err := os.ReadFile("testdata/program.go")
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "main.go"), append(program, randomWalks()...), 0o644); err != nil {
		t.Fatal(err)
	}
	build := exec.Command("go", "build", "-trimpath", "-ldflags="+flags, "-o", "main.wasm", "main.go")
	build.Dir, build.Env = dir, append(os.Environ(), "GOOS=wasip1", "GOARCH=wasm")
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	module, err := os.ReadFile(filepath.Join(dir, "main.wasm"))
	if err != nil {
		t.Fatal(err)
	}
	return module
}

// randomWalks writes functions of random gotos. Their loops nest, overlap and have several ways in,
// and the goroutine is suspended inside them.
func randomWalks() string {
	random := rand.New(rand.NewPCG(1, 2))
	var source strings.Builder
	for range 150 {
		source.WriteString("func init() { walks = append(walks, func(w *walker) {\n")
		labels := 2 + random.IntN(12)
		for from, to := range random.Perm(labels) {
			fmt.Fprintf(&source, "L%d: if w.fuel == 0 { return }\n", from)
			if random.IntN(3) == 0 {
				source.WriteString("pause()\n")
			}
			fmt.Fprintf(&source, "switch w.step(%d) %% 4 { case 0: goto L%d; case 1: goto L%d }\n",
				from, to, random.IntN(labels))
		}
		source.WriteString("}) }\n")
	}
	return source.String()
}

func run(t *testing.T, module []byte) string {
	t.Helper()
	runtime := wazero.NewRuntimeWithConfig(t.Context(), wazero.NewRuntimeConfigInterpreter())
	defer func() { _ = runtime.Close(t.Context()) }()
	wasi_snapshot_preview1.MustInstantiate(t.Context(), runtime)
	var output strings.Builder
	config := wazero.NewModuleConfig().WithStdout(&output).WithStderr(&output)
	if _, err := runtime.InstantiateWithConfig(t.Context(), module, config); err != nil {
		t.Fatalf("%v\n%s", err, output.String())
	}
	return output.String()
}
