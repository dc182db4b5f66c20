//go:build !wasm

package main

import (
	"encoding/json"
	"errors"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

var jsRuntime = flag.String("js-runtime", "",
	`start the launcher for each run of the js target, with this command: "node", "bun" or "deno run -A"`)

// buildJS assembles the npm package outside the checkout and runs its module.
func buildJS(t *testing.T) runner {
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
	launcher := filepath.Join(dir, "bin", "skillvet.js")
	if *jsRuntime != "" {
		return asProcess(t, append(strings.Fields(*jsRuntime), launcher)...)
	}
	nodePath := strings.TrimSpace(string(node))
	launch, serve := asProcess(t, nodePath, launcher), asServers(t, nodePath, dir)
	return func(ts *testscript.TestScript, args []string) int {
		// These prove the launcher's own reading of standard input.
		if slices.Contains(args, "lsp") {
			return launch(ts, args)
		}
		return serve(ts, args)
	}
}

// jsServer is a process of npm/scenario-server.js.
type jsServer struct {
	requests *json.Encoder
	replies  *json.Decoder
}

// asServers gives each run to a server that is idle, or else to a new one.
func asServers(t *testing.T, node, packageDir string) runner {
	var mutex sync.Mutex
	var idle []jsServer
	take := func(ts *testscript.TestScript) (server jsServer) {
		mutex.Lock()
		defer mutex.Unlock()
		if len(idle) > 0 {
			server, idle = idle[0], idle[1:]
			return server
		}
		command := exec.CommandContext(t.Context(), node, moduleRoot+"/npm/scenario-server.js", packageDir)
		command.Stderr = os.Stderr
		requests, err := command.StdinPipe()
		ts.Check(err)
		replies, err := command.StdoutPipe()
		ts.Check(err)
		ts.Check(command.Start())
		t.Cleanup(func() { _ = command.Wait() })
		return jsServer{json.NewEncoder(requests), json.NewDecoder(replies)}
	}
	return func(ts *testscript.TestScript, args []string) int {
		server := take(ts)
		status := server.run(ts, args)
		mutex.Lock()
		defer mutex.Unlock()
		idle = append(idle, server)
		return status
	}
}

func (s jsServer) run(ts *testscript.TestScript, args []string) int {
	env, stdin := processInput(ts)
	ts.Check(s.requests.Encode(map[string]any{"args": args, "dir": ts.MkAbs("."), "env": env, "stdin": []byte(stdin)}))
	var reply struct {
		Status         int
		Stdout, Stderr []byte
	}
	ts.Check(s.replies.Decode(&reply))
	_, stdoutErr := ts.Stdout().Write(reply.Stdout)
	_, stderrErr := ts.Stderr().Write(reply.Stderr)
	ts.Check(errors.Join(stdoutErr, stderrErr))
	return reply.Status
}
