//go:build unix

package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// testProcess covers what a scenario cannot express: pipes, redirections and signals.
func testProcess(t *testing.T, skillvet []string) {
	start := func(dir string, args ...string) *exec.Cmd {
		command := exec.CommandContext(t.Context(), skillvet[0], append(skillvet[1:len(skillvet):len(skillvet)], args...)...)
		command.Dir = dir
		return command
	}

	t.Run("many-arguments-slow-reader", func(t *testing.T) {
		dir, skills := manyFindings(t)
		command := start(dir, append([]string{"check", "--format", "json"}, skills...)...)
		reader, err := command.StdoutPipe()
		must(t, err)
		must(t, command.Start())
		var output bytes.Buffer
		for chunk := make([]byte, 4<<10); ; time.Sleep(time.Millisecond) {
			n, err := reader.Read(chunk)
			if output.Write(chunk[:n]); err != nil {
				break
			}
		}
		_ = command.Wait()
		if got := strings.Count(output.String(), `"missing-frontmatter"`); got != skillsInBigRun ||
			!strings.HasSuffix(output.String(), "}\n") {
			t.Errorf("got %d findings in %d bytes, want %d and the whole report", got, output.Len(), skillsInBigRun)
		}
	})

	t.Run("interrupted-fix", func(t *testing.T) { testInterruptedFix(t, start) })

	t.Run("parallel-writers", func(t *testing.T) { testParallelWriters(t, start) })

	t.Run("closed-pipe", func(t *testing.T) {
		reader, writer, err := os.Pipe()
		must(t, err)
		must(t, reader.Close())
		var stderr bytes.Buffer
		dir, _ := manyFindings(t)
		command := start(dir, "check")
		command.Stdout, command.Stderr = writer, &stderr
		_ = command.Run()
		must(t, writer.Close())
		if status := command.ProcessState.ExitCode(); status != 1 || stderr.Len() > 0 {
			t.Errorf("got status %d and %q, want the run's own status, 1, and no message", status, &stderr)
		}
	})

	t.Run("output-appends-to-stdout", func(t *testing.T) {
		dir := t.TempDir()
		log, err := os.OpenFile(filepath.Join(dir, "log"), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
		must(t, err)
		_, err = log.WriteString("earlier\n")
		must(t, err)
		command := start(dir, "check", "--format", "json", "--output", "/dev/stdout")
		command.Stdout = log
		must(t, command.Run())
		must(t, log.Close())
		if got, _ := os.ReadFile(log.Name()); !bytes.HasPrefix(got, []byte("earlier\n{")) {
			t.Errorf("the log holds %q, want its first line and then the report", got)
		}
	})
}

// skillsInBigRun gives more arguments than wasm_exec.js takes, and more output than a pipe holds.
const skillsInBigRun = 400

// manyFindings makes skills with one error each, and returns their parent and their paths.
func manyFindings(t *testing.T) (dir string, skills []string) {
	t.Helper()
	dir = t.TempDir()
	for i := range skillsInBigRun {
		name := fmt.Sprint("skill-", i)
		must(t, os.Mkdir(filepath.Join(dir, name), 0o777))
		must(t, os.WriteFile(filepath.Join(dir, name, "SKILL.md"), []byte("No frontmatter.\n"), 0o666))
		skills = append(skills, filepath.Join(dir, name, "SKILL.md"))
	}
	return dir, skills
}
