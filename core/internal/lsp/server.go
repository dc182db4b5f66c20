// Package lsp is the language server. One goroutine handles the messages and owns all state; checks
// run beside it, each on a snapshot of its own.
package lsp

import (
	"errors"
	"io"
	"runtime"
	"time"

	"go.lsp.dev/jsonrpc2"

	"github.com/skillvet/skillvet/core/internal/git"
	"github.com/skillvet/skillvet/core/internal/snapshot"
)

// System is what the server needs from outside.
type System struct {
	In  io.Reader
	Out io.Writer
	// Disk is the files as they are saved.
	Disk *snapshot.Snapshot
	// Path turns an absolute path of this system into an FS path.
	Path func(string) string
	// Git and Sleep may be nil.
	Git     git.Runner
	Sleep   func(time.Duration)
	Version string
}

type phase uint8

const (
	starting phase = iota
	running
	shutDown
)

type server struct {
	System
	*connection
	phase    phase
	canWatch bool
	handlers map[string]func([]byte) (any, error)

	// documents are the open files, by URI.
	documents  map[string]*document
	workspaces []*workspace
	// finished brings each check back, and active counts those still to come.
	finished chan *check
	active   int
}

// Serve answers a client until it says "exit" or goes away. It reports whether the client asked for a
// shutdown first, as it should.
func Serve(system System) (orderly bool) {
	s := &server{System: system, documents: map[string]*document{}, finished: make(chan *check)}
	s.handlers = map[string]func([]byte) (any, error){
		"initialize":                          decoding(s.initialize),
		"initialized":                         s.initialized,
		"shutdown":                            s.shutdown,
		"textDocument/didOpen":                decoding(s.open),
		"textDocument/didChange":              s.onDocument(s.change),
		"textDocument/didSave":                s.onDocument(s.save),
		"textDocument/didClose":               s.onDocument(s.close),
		"textDocument/codeAction":             s.onDocument(s.actions),
		"textDocument/completion":             s.onDocument(s.complete),
		"textDocument/hover":                  s.onDocument(s.hover),
		"textDocument/definition":             s.onDocument(s.definition),
		"workspace/didChangeWatchedFiles":     decoding(s.filesChanged),
		"workspace/didCreateFiles":            decoding(s.filesChanged),
		"workspace/didRenameFiles":            decoding(s.filesChanged),
		"workspace/didDeleteFiles":            decoding(s.filesChanged),
		"workspace/didChangeWorkspaceFolders": decoding(s.foldersChanged),
	}
	var read func() message
	s.connection, read = connect(system.In, system.Out)
	next := s.interleave(read)
	for m := next(); !errors.Is(m.fault, errEnded) && m.method != "exit" && !s.ended; m = next() {
		s.handle(m)
	}
	s.settle()
	return s.phase == shutDown
}

// interleave returns a function that waits for the next message and meanwhile sees to the checks.
func (s *server) interleave(read func() message) func() message {
	// Under WASI a read stops every goroutine, so the checks must be done first.
	if runtime.GOOS == "wasip1" {
		return func() message {
			s.settle()
			return read()
		}
	}
	const backlog = 64
	messages := make(chan message, backlog)
	go func() {
		for m := (message{}); !errors.Is(m.fault, errEnded) && m.method != "exit"; messages <- m {
			m = read()
		}
	}()
	return func() message {
		// Messages that are waiting would make any check stale.
		for len(messages) == 0 {
			s.startChecks()
			select {
			case m := <-messages:
				return m
			case done := <-s.finished:
				s.finish(done)
			}
		}
		return <-messages
	}
}

func (s *server) handle(m message) {
	var result any
	var err error
	switch handler := s.handlers[m.method]; {
	case m.fault != nil:
		m.isCall, err = true, m.fault
	case s.phase == starting && m.method != "initialize":
		err = jsonrpc2.NewError(jsonrpc2.ServerNotInitialized, "the first request must be initialize")
	case s.phase == shutDown || s.phase == running && m.method == "initialize":
		err = jsonrpc2.NewError(jsonrpc2.InvalidRequest, "it is too late for "+m.method)
	case handler == nil:
		err = jsonrpc2.NewError(jsonrpc2.MethodNotFound, "unknown method "+m.method)
	default:
		if result, err = handler(m.params); err != nil && !m.isCall {
			s.notify("window/logMessage", object{"type": messageError, "message": m.method + ": " + err.Error()})
		}
	}
	if m.isCall {
		s.reply(m.id, result, err)
	}
}

func (s *server) initialize(params *initializeParams) any {
	s.phase, s.canWatch = running, params.Capabilities.Workspace.DidChangeWatchedFiles.DynamicRegistration
	if len(params.WorkspaceFolders) == 0 {
		params.WorkspaceFolders = []resource{{params.RootURI}}
	}
	for _, folder := range params.WorkspaceFolders {
		s.addFolder(folder.URI)
	}
	return object{"capabilities": capabilities(), "serverInfo": object{"name": "skillvet", "version": s.Version}}
}

func (s *server) initialized([]byte) (any, error) {
	if s.canWatch {
		s.ask("client/registerCapability", watchEveryFile())
	}
	return nil, nil
}

func (s *server) shutdown([]byte) (any, error) {
	s.settle()
	s.phase = shutDown
	return nil, nil
}
