//go:build !wasm

package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// repositoryVariables point git at one repository, and are set while a git hook runs. They are the
// output of `git rev-parse --local-env-vars`, less the two that carry the user's `-c` settings.
var repositoryVariables = []string{
	"GIT_ALTERNATE_OBJECT_DIRECTORIES", "GIT_COMMON_DIR", "GIT_CONFIG", "GIT_DIR", "GIT_GRAFT_FILE",
	"GIT_IMPLICIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_INTERNAL_SUPER_PREFIX", "GIT_NO_REPLACE_OBJECTS",
	"GIT_OBJECT_DIRECTORY", "GIT_PREFIX", "GIT_REPLACE_REF_BASE", "GIT_SHALLOW_FILE", "GIT_WORK_TREE",
}

// noPrompts makes git, its credential manager and ssh fail where they would ask.
var noPrompts = []string{
	"GIT_TERMINAL_PROMPT=0", "GCM_INTERACTIVE=never", "SSH_ASKPASS_REQUIRE=force", "SSH_ASKPASS=false",
}

// noLazyFetch keeps a partial clone from running the transport that its configuration names.
const noLazyFetch = "GIT_NO_LAZY_FETCH=1"

// untranslated keeps git's messages in English, as some of them are recognised by their words.
const untranslated = "LC_ALL=C"

func gitEnvironment() []string {
	inherited := slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return slices.Contains(repositoryVariables, name)
	})
	// An empty GIT_ASKPASS keeps git from falling back on SSH_ASKPASS; the user's own comes later and wins.
	return slices.Concat([]string{"GIT_ASKPASS="}, inherited, noPrompts, []string{noLazyFetch, untranslated})
}

func runGit(dir string, stdin []byte, args ...string) ([]byte, error) {
	path, err := osPath(dir)
	if err != nil {
		return nil, pathError("chdir", dir, err)
	}
	var stdout, stderr bytes.Buffer
	git := exec.Command("git", append([]string{"-C", path}, args...)...)
	git.Env = gitEnvironment()
	git.Stdin, git.Stdout, git.Stderr = bytes.NewReader(stdin), &stdout, &stderr
	stop, err := guard(func() (func(), error) {
		return func() { _ = git.Process.Kill() }, git.Start()
	})
	if errors.Is(err, exec.ErrNotFound) {
		return nil, errors.New("git is not installed, or is not on PATH")
	}
	if err != nil {
		return nil, fmt.Errorf("cannot start git: %w", err)
	}
	defer stop()
	if err := git.Wait(); err != nil {
		if message := strings.TrimSpace(stderr.String()); message != "" {
			return stdout.Bytes(), errors.New(message)
		}
		return stdout.Bytes(), fmt.Errorf("git: %w", err)
	}
	return stdout.Bytes(), nil
}

func tempDir() (dir string, remove func(), err error) {
	parent, err := filepath.Abs(os.TempDir())
	if err != nil {
		return "", nil, err
	}
	remove, err = guard(func() (func(), error) {
		path, err := os.MkdirTemp(parent, "skillvet-")
		if err != nil {
			return nil, err
		}
		dir = fsPath(path)
		return func() { _ = os.RemoveAll(path) }, nil
	})
	return dir, remove, err
}
