package main

import (
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func makeFIFO(ts *testscript.TestScript, _ string) {
	ts.Fatalf("Windows has no FIFOs; start the scenario with [!unix] skip")
}

// testProcess has nothing to do here: its cases are about Unix pipes and signals.
func testProcess(*testing.T, []string) {}

func TestWindowsPaths(t *testing.T) {
	for path, name := range map[string]string{
		`C:\skills\pdf`:    "C:/skills/pdf",
		`D:\`:              "D:",
		`\\server\share\a`: `\\server\share/a`,
	} {
		if back, err := osPath(name); fsPath(path) != name || back != path {
			t.Errorf("%s became %s, and %s became %s (%v)", path, fsPath(path), name, back, err)
		}
	}
	for _, name := range []string{`C:/skill/..\..\secret`, "C:/skill/a.md:stream", "C:/skill/NUL", ".git"} {
		if path, err := osPath(name); err == nil {
			t.Errorf("%s became %s, want an error", name, path)
		}
	}
}
