//go:build unix

package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// testInterruptedFix stops --fix after its first file. The others must be old or new, never in between.
func testInterruptedFix(t *testing.T, start func(dir string, args ...string) *exec.Cmd) {
	// Each fix prints a line, and names this long make more lines than a pipe holds, so the run cannot
	// end before the signal.
	name := func(i int) string { return fmt.Sprint(strings.Repeat("a", 200), i, "/SKILL.md") }
	text := func(description string) string { return "---\nname: a\ndescription: " + description + "\n---\nBody\n" }
	old, fixed, dir := text("Use when: due"), text(`"Use when: due"`), t.TempDir()
	for i := range skillsInBigRun {
		must(t, os.Mkdir(filepath.Join(dir, filepath.Dir(name(i))), 0o777))
		must(t, os.WriteFile(filepath.Join(dir, name(i)), []byte(old), 0o666))
	}
	command := start(dir, "check", "--fix")
	command.Stdout = io.Discard
	progress, err := command.StderrPipe()
	must(t, err)
	must(t, command.Start())
	_, err = bufio.NewReader(progress).ReadString('\n')
	must(t, err)
	must(t, command.Process.Signal(syscall.SIGTERM))
	// The npm launcher holds a signal until its writes are done.
	_, _ = io.Copy(io.Discard, progress)
	_ = command.Wait()
	if status := command.ProcessState.ExitCode(); status == 0 || status == 1 {
		t.Errorf("got status %d, want that of a signal", status)
	}

	counts := map[string]int{}
	for i := range skillsInBigRun {
		got, err := os.ReadFile(filepath.Join(dir, name(i)))
		must(t, err)
		counts[string(got)]++
	}
	if counts[fixed] == 0 || counts[old]+counts[fixed] != skillsInBigRun {
		t.Errorf("got %v, want every file old or fixed", counts)
	}
}
