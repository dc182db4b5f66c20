package main

import "github.com/rogpeppe/go-internal/testscript"

func makeFIFO(ts *testscript.TestScript, _ string) {
	ts.Fatalf("Windows has no FIFOs; start the scenario with [!unix] skip")
}
