package lsp

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/fstest"

	"go.lsp.dev/jsonrpc2"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/memfs"
)

const created, deleted = 1, 3

// disk makes the files of /work, which is a repository, from names and contents.
func disk(pairs ...string) fstest.MapFS {
	files := fstest.MapFS{"work/.git": {Mode: fs.ModeDir}}
	for pair := range slices.Chunk(pairs, 2) {
		files["work/"+pair[0]] = &fstest.MapFile{Data: []byte(pair[1])}
	}
	return files
}

func TestUnsavedTextIsCheckedAtTheRightPlace(t *testing.T) {
	const name = "mes compétences/a/SKILL.md"
	c := startClient(t, disk(name, diag.BOM+skill("a", "")))
	c.expect(name, "byte-order-mark 0:0-0")
	c.open(name, strings.ReplaceAll(skill("a", "😀 日本\rx 😀 [a](gone.md)\n"), "\n", "\r\n"))
	c.expect(name, "byte-order-mark 0:0-0", "unreadable-skill 5:5-0", "broken-link 6:9-16")
	c.change(name, object{"range": textRange{position{6, 2}, position{6, 4}}, "text": "é"})
	c.expect(name, "byte-order-mark 0:0-0", "unreadable-skill 5:5-0", "broken-link 6:8-15")
	d := c.shown[uri(name)][2]
	if !strings.HasSuffix(d.CodeDescription.Href, "rules.md#broken-link") || d.Severity != 1 {
		t.Errorf("got %+v", d)
	}
	c.notify("textDocument/didClose", object{"textDocument": object{"uri": uri(name)}})
	c.expect(name, "byte-order-mark 0:0-0")
}

func TestTypingIsGradedAsAWholeCheckWouldBe(t *testing.T) {
	c := startClient(t, disk(
		"skills/a/SKILL.md", skill("a", ""), "skills/b/SKILL.md", skill("b", ""), "testdata/c/SKILL.md", skill("c", "")))
	c.open("skills/b/SKILL.md", strings.Replace(skill("b", ""), "name: b", "name: a", 1))
	c.expect("skills/b/SKILL.md", "duplicate-skill-name 1:6-7", "name-mismatch 1:6-7")
	c.open("testdata/c/SKILL.md", skill("c", "[a](gone.md)"))
	c.expect("testdata/c/SKILL.md", "broken-link 5:4-11")
	if got := c.shown[uri("testdata/c/SKILL.md")][0].Severity; got != severities[diag.Info] {
		t.Errorf("a fixture's finding has severity %d", got)
	}
	c.open("skills/new/SKILL.md", body)
	c.expect("skills/new/SKILL.md", "missing-frontmatter 0:0-67")
}

func TestChangesOnDiskReachTheFilesThatNameThem(t *testing.T) {
	const name = "a/SKILL.md"
	files := disk(name, skill("a", "Use [it](scripts/total.py)."), "a/scripts/total.py", "")
	c := startClient(t, files)
	c.expect(name)
	delete(files, "work/a/scripts/total.py")
	c.changedOnDisk("a/scripts/total.py", deleted)
	c.expect(name, "broken-link 5:9-25")

	files["work/skillvet.toml"] = &fstest.MapFile{Data: []byte("\nrules.broken-lnk.severity = 'off'")}
	c.changedOnDisk("skillvet.toml", created)
	c.expect("skillvet.toml", " 1:0-0")
	c.open("skillvet.toml", "rules.broken-link.severity = 'off'")
	c.expect("skillvet.toml")
	c.expect(name)
}

type countingFS struct {
	fstest.MapFS
	calls atomic.Int64
}

func (c *countingFS) Open(name string) (fs.File, error) {
	c.calls.Add(1)
	return c.MapFS.Open(name)
}

func TestAFileOfNoUnitCostsNothing(t *testing.T) {
	files := &countingFS{MapFS: disk("a/SKILL.md", skill("a", ""), "main.go", "")}
	c := startClient(t, files)
	c.open("main.go", "")
	c.settle()
	calls, publishes := files.calls.Load(), c.publishes
	for range 10 {
		c.change("main.go", object{"text": "package main"})
	}
	if c.settle(); files.calls.Load() != calls || c.publishes != publishes || calls == 0 {
		t.Errorf("got %d reads after %d, and %d publishes after %d", files.calls.Load(), calls, c.publishes, publishes)
	}
}

// gatedFS holds up the reading of one file.
type gatedFS struct {
	fstest.MapFS
	reached, open chan struct{}
}

func (g *gatedFS) Open(name string) (fs.File, error) {
	if g.open != nil && name == "work/a/slow.md" {
		g.reached <- struct{}{}
		<-g.open
	}
	return g.MapFS.Open(name)
}

func TestAStaleCheckIsNeverShown(t *testing.T) {
	files := &gatedFS{MapFS: disk("a/SKILL.md", skill("a", ""), "a/slow.md", ""), reached: make(chan struct{}, 100)}
	c := startClient(t, files)
	files.open = make(chan struct{})
	c.open("a/SKILL.md", skill("a", "[a](first.md)"))
	<-files.reached
	c.change("a/SKILL.md", object{"text": skill("a", "[a](the-second.md)")})
	c.call("textDocument/hover", object{}, nil) // The server answers while the check is held up.
	close(files.open)
	if c.expect("a/SKILL.md", "broken-link 5:4-17"); c.publishes != 1 {
		t.Errorf("got %d publishes", c.publishes)
	}
}

func TestTheServerGoesOnAfterAMalformedMessage(t *testing.T) {
	c := startClient(t, disk("a/SKILL.md", skill("a", "")))
	framed := func(text string) string { return fmt.Sprintf("Content-Length: %d\r\n\r\n%s", len(text), text) }
	for sent, code := range map[string]jsonrpc2.Code{
		framed(`{"jsonrpc": `):                              jsonrpc2.ParseError,
		framed(`{"jsonrpc":"2.0"}`):                         jsonrpc2.InvalidRequest,
		"Content-Length: many\r\n\r\n{}":                    jsonrpc2.ParseError,
		framed(`{"jsonrpc":"2.0","id":1,"method":"dance"}`): jsonrpc2.MethodNotFound,
		framed(`{"jsonrpc":"2.0","id":1,"method":"textDocument/hover","params":{"position":1}}`): jsonrpc2.InvalidParams,
	} {
		if _, err := io.WriteString(c.toServer, sent); err != nil {
			t.Fatal(err)
		}
		if got, ok := errors.AsType[*jsonrpc2.Error](c.response().Err()); !ok || got.Code != code {
			t.Errorf("%q: got %v, want code %d", sent, got, code)
		}
		c.settle()
	}
}

func FuzzServe(f *testing.F) {
	f.Add(skill("a", "[a](b.md)\r\n"), "é😀", 5, 3, 9, -1)
	f.Add("---\nna", "\r", 1, 2, 0, 0)
	f.Fuzz(func(t *testing.T, text, typed string, line, character, endLine, endCharacter int) {
		c, at := startClient(t, disk("a/SKILL.md", skill("a", ""), "a/b.md", "")), position{line, character}
		c.open("a/SKILL.md", text)
		c.change("a/SKILL.md", object{"range": textRange{at, position{endLine, endCharacter}}, "text": typed})
		for _, method := range []string{"codeAction", "hover", "completion", "definition"} {
			c.ask(method, "a/SKILL.md", at, nil)
		}
	})
}

// BenchmarkKeystroke measures from a change to its diagnostics, and how much the heap grows over all of them.
func BenchmarkKeystroke(b *testing.B) {
	for _, skills := range []int{1, 2000} {
		b.Run(fmt.Sprint(skills, " skills"), func(b *testing.B) {
			files, section := memfs.New(), "\n## Step\n\nRun `python scripts/total.py`, then read [the guide](guide.md).\n"
			text := func(i int) string { return skill(fmt.Sprint("s", i), strings.Repeat(section, 130)+"[a](gone.md)") }
			for i := range skills {
				for name, data := range map[string]string{"SKILL.md": text(i), "guide.md": body, "scripts/total.py": ""} {
					if err := files.Add(fmt.Sprintf("work/skills/s%d/%s", i, name), 0o644, []byte(data)); err != nil {
						b.Fatal(err)
					}
				}
			}
			const name = "skills/s0/SKILL.md"
			c := startClient(b, files)
			c.open(name, text(0))
			c.settle()
			before := liveHeap()
			for b.Loop() {
				c.change(name, object{"range": textRange{position{4, 0}, position{4, 1}}, "text": fmt.Sprint(c.version % 10)})
				for c.versions[uri(name)] != c.version {
					c.receive()
				}
			}
			b.ReportMetric((liveHeap()-before)/1024, "KiB-grown")
		})
	}
}

func liveHeap() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

func TestAnEditThatUnmakesAPluginIsSurvived(t *testing.T) {
	const manifest, faulty = "kit/plugin.json", `{"name": "kit", "skills": "./gone"}`
	c := startClient(t, disk(manifest, faulty, "kit/agents/a.md", skill("a", "")))
	c.open(manifest, faulty)
	c.expect(manifest, "missing-plugin-path 0:26-34")
	c.change(manifest, object{"text": "{}"})
	c.expect(manifest)
	c.change(manifest, object{"text": faulty})
	c.expect(manifest, "missing-plugin-path 0:26-34")
}
