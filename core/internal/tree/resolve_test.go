package tree

import (
	"flag"
	"io/fs"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/skillvet/skillvet/core/internal/memfs"
)

// spy records what is looked at.
type spy struct {
	*memfs.FS
	touched []string
}

func (s *spy) ReadDir(name string) ([]fs.DirEntry, error) {
	s.touched = append(s.touched, name)
	return s.FS.ReadDir(name)
}

func (s *spy) ReadLink(name string) (string, error) {
	s.touched = append(s.touched, name)
	return s.FS.ReadLink(name)
}

func sample(t interface{ Fatal(...any) }, links map[string]string) *spy {
	files := memfs.New()
	for _, name := range []string{"repo/a/f.md", "repo/a/cafe\u0301.md", "repo/b/f.md", "secret/f.md"} {
		if err := files.Add(name, 0o644, nil); err != nil {
			t.Fatal(err)
		}
	}
	for name, target := range links {
		if err := files.Add(name, fs.ModeSymlink, []byte(target)); err != nil {
			t.Fatal(err)
		}
	}
	return &spy{FS: files}
}

func TestResolve(t *testing.T) {
	files := New(sample(t, map[string]string{
		"repo/a/near": "../b", "repo/a/far": "../../secret", "repo/a/absolute": "/repo/b", "repo/a/loop": "loop",
	}), ".", true)
	for relative, want := range map[string]Target{
		"f.md":           {File, "repo/a/f.md"},
		"F.md":           {},
		"caf\u00e9.md":   {File, "repo/a/cafe\u0301.md"},
		"f.md/x":         {},
		"near/f.md":      {File, "repo/b/f.md"},
		"near/../a":      {Dir, "repo/a"},
		"absolute/f.md":  {File, "repo/b/f.md"},
		"../../repo/b":   {Dir, "repo/b"},
		"far/f.md":       {Kind: Outside},
		"../../absent":   {Kind: Outside},
		"../../../../..": {Kind: Outside},
		"loop":           {Kind: Loop},
	} {
		if got := files.Resolve("repo", "repo/a", relative); got != want {
			t.Errorf("%s: got %v, want %v", relative, got, want)
		}
	}
}

func TestResolveLooksAtNothingOutsideTheRoot(t *testing.T) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		t.Fatal(err)
	}
	paths := rapid.Map(
		rapid.SliceOfN(rapid.SampledFrom([]string{"", "..", "..", "a", "b", "repo", "secret", "f.md", "one", "two"}), 1, 6),
		func(parts []string) string { return strings.Join(parts, "/") },
	)
	rapid.Check(t, func(t *rapid.T) {
		files := sample(t, map[string]string{"repo/a/one": paths.Draw(t, "one"), "repo/two": paths.Draw(t, "two")})
		target := New(files, ".", true).Resolve("repo", "repo/a", paths.Draw(t, "path"))
		if target.Exists() {
			files.touched = append(files.touched, target.Path)
		}
		for _, name := range files.touched {
			if !Within("repo", name) {
				t.Fatalf("looked at %s", name)
			}
		}
	})
}

func TestRel(t *testing.T) {
	for _, test := range [][3]string{
		{"a/b", "a/b/c", "c"},
		{"a/b", "a/bc", "../bc"},
		{"a/b", "a/b", "."},
		{".", "a", "a"},
		{"a", ".", ".."},
		{"C:/a", "D:/a", "D:/a"},
	} {
		if got := Rel(test[0], test[1]); got != test[2] {
			t.Errorf("from %s to %s: got %s, want %s", test[0], test[1], got, test[2])
		}
	}
}
