package snapshot

import (
	"errors"
	"io/fs"
	"maps"
	"path"
	"testing"
	"testing/fstest"
)

func contents(t *testing.T, s *Snapshot) map[string]string {
	t.Helper()
	files := map[string]string{}
	var walk func(dir string)
	walk = func(dir string) {
		entries, err := s.ReadDir(dir)
		if err != nil {
			t.Fatal(err)
		}
		for _, entry := range entries {
			name := path.Join(dir, entry.Name())
			if info, err := s.Lstat(name); err != nil || info.IsDir() != entry.IsDir() {
				t.Fatalf("%s is listed as %v, but is %v, %v", name, entry, info, err)
			}
			if entry.IsDir() {
				walk(name)
			} else if files[name], err = s.Tree().Read(name, 100); err != nil {
				t.Fatal(err)
			}
		}
	}
	walk(".")
	return files
}

func TestOverlayAddsChangesAndRemoves(t *testing.T) {
	disk := New(fstest.MapFS{
		"a/kept": {Data: []byte("1")}, "a/changed": {Data: []byte("2")}, "a/removed": {Data: []byte("3")},
		"gone/deep/file": {Data: []byte("4")}, "refilled/old": {Data: []byte("5")},
	}, ".", true)
	before, edited := contents(t, disk), disk.Clone()
	edited.Write("a/changed", "two", 0o644)
	edited.Write("new/folder/file", "six", 0o755)
	edited.Remove("a/removed")
	edited.Remove("gone")
	edited.Remove("refilled")
	edited.Write("refilled/new", "seven", 0o644)

	want := map[string]string{"a/kept": "1", "a/changed": "two", "new/folder/file": "six", "refilled/new": "seven"}
	if got := contents(t, edited); !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	for _, name := range []string{"a/removed", "gone", "gone/deep/file", "refilled/old"} {
		if _, err := edited.Lstat(name); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("%s: got %v, want it not to exist", name, err)
		}
	}
	if got := contents(t, disk); !maps.Equal(got, before) {
		t.Errorf("the clone changed its origin to %v", got)
	}
	edited.Restore("a/changed")
	edited.Restore("gone")
	if got := contents(t, edited); got["a/changed"] != "2" || got["gone/deep/file"] != "4" {
		t.Errorf("restoring gave %v", got)
	}
}
