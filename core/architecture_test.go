package core_test

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
)

// layers orders the packages under internal. Each may import only those before it.
var layers = []string{
	"diag",
	"near",
	"literal",
	"secret",
	"hidden",
	"memfs",
	"tree",
	"snapshot",
	"git",
	"history",
	"clawhub",
	"jsondoc",
	"tomldoc",
	"frontmatter",
	"plugin",
	"markdown",
	"prose",
	"unit",
	"command",
	"claim",
	"launch",
	"capability",
	"resolve",
	"hosts",
	"doctor",
	"drift",
	"lint",
	"fix",
	"rules",
	"config",
	"policy",
	"baseline",
	"engine",
	"audit",
	"index",
	"report",
	"setup",
	"schema",
	"lsp",
}

var impure = []string{"os", "net", "path/filepath", "syscall"}

// layerOf returns the place in layers of a path that holds "internal/", or -1.
func layerOf(name string) int {
	_, below, _ := strings.Cut(name, "internal/")
	top, _, _ := strings.Cut(below, "/")
	return slices.Index(layers, top)
}

func TestCoreIsPureAndLayered(t *testing.T) {
	err := fs.WalkDir(os.DirFS("."), ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		isInternal := strings.HasPrefix(name, "internal/")
		if isInternal && layerOf(name) < 0 {
			t.Errorf("%s is in no layer", name)
		}
		for _, spec := range file.Imports {
			imported := strings.Trim(spec.Path.Value, `"`)
			if imported != "net/url" && slices.ContainsFunc(impure, func(p string) bool {
				return strings.HasPrefix(imported+"/", p+"/")
			}) {
				t.Errorf("%s imports %s", name, imported)
			}
			if isInternal && strings.Contains(imported, "/core/internal/") && layerOf(imported) > layerOf(name) {
				t.Errorf("%s imports %s, a later layer", name, imported)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}
