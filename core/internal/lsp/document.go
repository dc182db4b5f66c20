package lsp

import (
	"io"
	"io/fs"
	"net/url"
	"path"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/snapshot"
	"github.com/skillvet/skillvet/core/internal/tree"
)

// document is a file that is open in the editor.
type document struct {
	uri     string
	version int
	text    *text
	// file is the real FS path.
	file      string
	workspace *workspace
	// bom and mode are those of the saved file, which the editor's text does not show.
	bom  string
	mode fs.FileMode
}

// fileOf returns the real FS path of a file URI, which need not exist.
func (s *server) fileOf(uri string) (string, bool) {
	parsed, err := url.Parse(uri)
	if err != nil || parsed.Scheme != "file" || !path.IsAbs(parsed.Path) {
		return "", false
	}
	name := parsed.Path
	if len(name) > len("/C:") && name[2] == ':' {
		name = strings.ToUpper(name[1:2]) + name[2:]
	} else if parsed.Host != "" && parsed.Host != "localhost" {
		name = "//" + parsed.Host + name
	}
	return realPath(s.Disk.Tree(), s.Path(name)), true
}

func realPath(files *tree.Tree, name string) string {
	if target, err := files.Real(name); err == nil {
		return target.Path
	}
	if name == "." {
		return name
	}
	return tree.Join(realPath(files, tree.Parent(name)), path.Base(name))
}

// onDocument makes a handler of a function that needs an open document. For any other the result is null.
func (s *server) onDocument(handle func(*document, *documentParams) any) func([]byte) (any, error) {
	return decoding(func(params *documentParams) any {
		if d := s.documents[params.TextDocument.URI]; d != nil {
			return handle(d, params)
		}
		return nil
	})
}

func (s *server) open(params *documentParams) any {
	opened := params.TextDocument
	if file, isFile := s.fileOf(opened.URI); isFile {
		d := &document{uri: opened.URI, version: opened.Version, text: newText(opened.Text), file: file}
		d.workspace, s.documents[d.uri] = s.workspaceOf(file), d
		d.readSaved(s.Disk)
		d.workspace.opened(file)
	}
	return nil
}

func (d *document) readSaved(disk *snapshot.Snapshot) {
	d.bom, d.mode = "", 0o644
	info, err := disk.Lstat(d.file)
	if err != nil || !info.Mode().IsRegular() {
		return
	}
	d.mode = info.Mode()
	if saved, err := disk.Open(d.file); err == nil {
		if start, _ := io.ReadAll(io.LimitReader(saved, int64(len(diag.BOM)))); string(start) == diag.BOM {
			d.bom = diag.BOM
		}
		_ = saved.Close()
	}
}

func (s *server) change(d *document, params *documentParams) any {
	d.version = params.TextDocument.Version
	for _, change := range params.ContentChanges {
		if change.Range != nil {
			start := d.text.offset(change.Range.Start)
			change.Text = d.text.string[:start] + change.Text + d.text.string[max(start, d.text.offset(change.Range.End)):]
		}
		d.text = newText(change.Text)
	}
	d.workspace.edited(d.file)
	return nil
}

func (s *server) save(d *document, _ *documentParams) any {
	s.changedOnDisk(d.file, false)
	return nil
}

func (s *server) close(d *document, _ *documentParams) any {
	delete(s.documents, d.uri)
	d.workspace.closed(d.file)
	if d.uri != d.workspace.uriOf(d.file) {
		s.notify("textDocument/publishDiagnostics", publishParams{URI: d.uri, Diagnostics: []diagnostic{}})
	}
	return nil
}

// snapshotFor returns the files as the user sees them, unsaved text included.
func (s *server) snapshotFor(w *workspace) *snapshot.Snapshot {
	files := s.Disk.Clone()
	files.WorkDir = w.root
	for _, d := range s.documents {
		files.Write(d.file, d.bom+d.text.string, d.mode)
	}
	return files
}

// uriOf returns the URI under which the editor knows a file.
func (s *server) uriOf(w *workspace, file string) string {
	for _, d := range s.documents {
		if d.file == file {
			return d.uri
		}
	}
	return w.uriOf(file)
}
