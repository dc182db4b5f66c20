package lsp

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"slices"
	"strings"
	"testing"

	"go.lsp.dev/jsonrpc2"

	"github.com/skillvet/skillvet/core/internal/snapshot"
)

const body = "Read the export, total each region, and show the result as a table.\n"

func skill(name, text string) string {
	return "---\nname: " + name + "\ndescription: Reports on " + name + ".\n---\n" + body + text
}

func uri(name string) string { return (&url.URL{Scheme: "file", Path: "/work/" + name}).String() }

// client is an editor with the folder /work open.
type client struct {
	testing.TB
	toServer io.Writer
	received chan jsonrpc2.Message
	version  int
	// shown holds the latest diagnostics of each file, and publishes counts how often any came.
	shown     map[string][]diagnostic
	versions  map[string]int
	publishes int
}

func startClient(t testing.TB, files fs.FS) *client {
	serverIn, clientOut := io.Pipe()
	clientIn, serverOut := io.Pipe()
	c := &client{
		TB: t, toServer: clientOut, received: make(chan jsonrpc2.Message, 1<<16),
		shown: map[string][]diagnostic{}, versions: map[string]int{},
	}
	go func() {
		Serve(System{
			In: serverIn, Out: serverOut, Disk: snapshot.New(files, ".", false),
			Path: func(name string) string { return strings.TrimPrefix(name, "/") },
		})
		_ = serverOut.Close()
	}()
	go func() {
		defer close(c.received)
		stream := jsonrpc2.NewHeaderStream(&streams{in: bufio.NewReader(clientIn)})
		for m, _, err := stream.Read(context.Background()); err == nil; m, _, err = stream.Read(context.Background()) {
			if request, isRequest := m.(jsonrpc2.RequestMessage); isRequest {
				m = jsonrpc2.NewNotification(strings.Clone(request.Method()), slices.Clone(request.Params()))
			}
			c.received <- m
		}
	}()
	t.Cleanup(func() { _ = clientOut.Close() })
	c.call("initialize", object{"rootUri": "file:///work"}, nil)
	c.settle()
	return c
}

func (c *client) write(text string) {
	if _, err := fmt.Fprintf(c.toServer, "Content-Length: %d\r\n\r\n%s", len(text), text); err != nil {
		c.Fatal(err)
	}
}

func (c *client) notify(method string, params object) {
	c.write(string(encode(object{"jsonrpc": "2.0", "method": method, "params": params})))
}

// receive takes one message, and returns it if it is a response.
func (c *client) receive() *jsonrpc2.Response {
	m, isOpen := <-c.received
	if !isOpen {
		c.Fatal("the server has stopped")
	}
	if note, isNote := m.(*jsonrpc2.Notification); isNote && note.Method() == "textDocument/publishDiagnostics" {
		var params publishParams
		if err := json.Unmarshal(note.Params(), &params); err != nil {
			c.Fatal(err)
		}
		c.shown[params.URI], c.versions[params.URI] = params.Diagnostics, *cmp.Or(params.Version, new(0))
		c.publishes++
	}
	response, _ := m.(*jsonrpc2.Response)
	return response
}

func (c *client) response() *jsonrpc2.Response {
	for {
		if response := c.receive(); response != nil {
			return response
		}
	}
}

func (c *client) call(method string, params object, result any) {
	c.Helper()
	c.write(string(encode(object{"jsonrpc": "2.0", "id": 1, "method": method, "params": params})))
	response := c.response()
	if response.Err() != nil {
		c.Fatal(response.Err())
	}
	if result != nil {
		if err := json.Unmarshal(response.Result(), result); err != nil {
			c.Fatal(err)
		}
	}
}

// settle waits for every check. A change of folders does that, and this one changes none.
func (c *client) settle() { c.call("workspace/didChangeWorkspaceFolders", object{}, nil) }

func (c *client) open(name, text string) {
	c.notify("textDocument/didOpen", object{"textDocument": object{"uri": uri(name), "text": text}})
}

func (c *client) change(name string, change object) {
	c.version++
	c.notify("textDocument/didChange", object{
		"textDocument": object{"uri": uri(name), "version": c.version}, "contentChanges": []object{change},
	})
}

func (c *client) changedOnDisk(name string, kind int) {
	c.notify("workspace/didChangeWatchedFiles", object{"changes": []object{{"uri": uri(name), "type": kind}}})
}

func (c *client) ask(method, name string, at position, result any) {
	c.Helper()
	c.call("textDocument/"+method, object{
		"textDocument": object{"uri": uri(name)}, "position": at, "range": textRange{at, at},
	}, result)
}

// expect compares a file's diagnostics, each written as "rule line:start-end".
func (c *client) expect(name string, want ...string) {
	c.Helper()
	c.settle()
	var got []string
	for _, d := range c.shown[uri(name)] {
		start, end := d.Range.Start, d.Range.End
		got = append(got, fmt.Sprintf("%s %d:%d-%d", d.Code, start.Line, start.Character, end.Character))
	}
	if !slices.Equal(got, want) {
		c.Errorf("%s: got %q, want %q", name, got, want)
	}
}

func apply(before string, edits []textEdit) string {
	t := newText(before)
	for _, edit := range slices.Backward(edits) {
		before = before[:t.offset(edit.Range.Start)] + edit.NewText + before[t.offset(edit.Range.End):]
	}
	return before
}
