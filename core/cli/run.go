// Package cli is the skillvet command line. Every target calls [Run] with its own [System].
package cli

import "fmt"

// Run runs one command line, without the program's name, and returns its exit status.
func Run(args []string, system System) int {
	_, _ = fmt.Fprintln(system.Stdout, args)
	return 0
}
