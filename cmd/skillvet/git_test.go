//go:build !wasm

package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestGitIgnoresTheRepositoryOfAHook(t *testing.T) {
	dir, elsewhere := t.TempDir(), t.TempDir()
	t.Setenv("GIT_DIR", elsewhere)
	t.Setenv("GIT_INDEX_FILE", filepath.Join(elsewhere, "index"))
	must(t, os.WriteFile(filepath.Join(dir, "a"), nil, 0o666))
	for _, args := range [][]string{{"init"}, {"add", "a"}} {
		_, err := runGit(fsPath(dir), nil, args...)
		must(t, err)
	}
	if written, _ := os.ReadDir(elsewhere); len(written) > 0 {
		t.Errorf("git wrote %v into the hook's repository", written)
	}
}

func TestGitReadsStandardInput(t *testing.T) {
	got, err := runGit(fsPath(t.TempDir()), []byte("a  \n\n\n"), "stripspace")
	if err != nil || string(got) != "a\n" {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestGitErrors(t *testing.T) {
	dir := fsPath(t.TempDir())
	if _, err := runGit(dir, nil, "no-such-command"); err == nil || !strings.Contains(err.Error(), "no-such-command") {
		t.Errorf("a failure gave %v, want what git printed", err)
	}
	t.Setenv("PATH", t.TempDir())
	if _, err := runGit(dir, nil, "version"); err == nil || !strings.Contains(err.Error(), "git is not installed") {
		t.Errorf("a missing git gave %v", err)
	}
}
