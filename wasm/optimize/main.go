// Command optimize rewrites a WebAssembly module that Go has linked, so that it starts sooner and
// runs faster. What the program does stays the same, and so do its stack traces.
//
//	go run ./wasm/optimize [-names] FILE
//
// The module must be linked without -s, because some functions of the runtime are found by name.
package main

import (
	"flag"
	"fmt"
	"os"
)

func main() {
	keepNames := flag.Bool("names", false, "keep the names of functions, for a profiler")
	flag.Parse()
	if flag.NArg() != 1 {
		fmt.Fprintln(os.Stderr, "usage: optimize [-names] FILE")
		os.Exit(2)
	}
	if err := optimizeFile(flag.Arg(0), *keepNames); err != nil {
		fmt.Fprintf(os.Stderr, "optimize: %s: %v\n", flag.Arg(0), err)
		os.Exit(1)
	}
}

func optimizeFile(name string, keepNames bool) error {
	linked, err := os.ReadFile(name)
	if err != nil {
		return err
	}
	optimized, err := optimize(linked, keepNames)
	if err != nil {
		return err
	}
	return os.WriteFile(name, optimized, 0o644)
}
