//go:build unix

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

// testParallelWriters has several runs each add one skill to the same file at once.
func testParallelWriters(t *testing.T, start func(dir string, args ...string) *exec.Cmd) {
	const runs = 8
	for file, args := range map[string][]string{
		"baseline.json": {"check", "--write-baseline", "baseline.json"},
		"skillvet.lock": {"approve"},
	} {
		dir, skills := manyFindings(t)
		var group sync.WaitGroup
		for _, skill := range skills[:runs] {
			command := start(dir, append(args[:len(args):len(args)], skill)...)
			group.Go(func() {
				if output, err := command.CombinedOutput(); err != nil {
					t.Errorf("%s: %v\n%s", command, err, output)
				}
			})
		}
		group.Wait()
		written, err := os.ReadFile(filepath.Join(dir, file))
		must(t, err)
		for i := range runs {
			if !strings.Contains(string(written), fmt.Sprint(`"skill-`, i)) {
				t.Errorf("%s has lost skill-%d", file, i)
			}
		}
		if left, _ := filepath.Glob(filepath.Join(dir, ".skillvet-*")); len(left) > 0 {
			t.Errorf("the runs left %v behind", left)
		}
	}
}
