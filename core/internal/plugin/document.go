package plugin

import (
	"errors"
	"fmt"
	"path"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/jsondoc"
	"github.com/skillvet/skillvet/core/internal/tree"
)

// Document is a JSON file. Its spans refer to the file's [diag.Source.Text].
type Document struct {
	// Path is a real FS path.
	Path string
	// Root is absent when Err says why.
	Root jsondoc.Value
	Err  error

	text   string
	hasBOM bool
}

// readDocument reads a real, regular file, once for each tree.
func readDocument(t *tree.Tree, file string) *Document {
	type documentKey string
	return tree.Cached(t, documentKey(file), func() *Document {
		raw, err := t.Read(file, jsondoc.MaxBytes)
		source := diag.NewSource(raw)
		d := &Document{Path: file, Err: err, text: source.Text, hasBOM: source.HasBOM()}
		_, pastLimit := errors.AsType[diag.LimitError](err)
		switch {
		case pastLimit:
		case err != nil:
			d.Err = fmt.Errorf("file cannot be read: %s", diag.Cause(err))
		case diag.IsUTF16(raw):
			d.Err = errors.New("file is UTF-16, not UTF-8")
		default:
			d.Root, d.Err = jsondoc.Parse(source.Text)
		}
		return d
	})
}

// notReadError is for a file that skillvet does not open, though a host may.
type notReadError string

func (e notReadError) Error() string { return "file is " + string(e) + ", and was not read" }

// documentAt reads the file at a path from a real folder, or returns nil if there is none. A link or
// special file that cannot be read gives a document with an error, so that it does not pass for absent.
func documentAt(t *tree.Tree, repo, dir, relative string) *Document {
	above, name := path.Split(relative)
	folder := t.Resolve(repo, dir, above)
	if folder.Kind != tree.Dir {
		return nil
	}
	entry, isThere := t.Lookup(folder.Path, name)
	if !isThere {
		return nil
	}
	d := &Document{Path: tree.Join(folder.Path, entry.Name)}
	switch target := t.Resolve(repo, folder.Path, name); target.Kind {
	case tree.File:
		return readDocument(t, target.Path)
	case tree.Dir:
		return nil
	case tree.Outside:
		d.Err = notReadError("a symlink that leads out of the repository")
	case tree.Special:
		d.Err = notReadError("a pipe, socket or device")
	case tree.Unlisted:
		d.Err = notReadError("a symlink into a folder that cannot be listed")
	default:
		d.Err = errors.New("file is a broken symlink")
	}
	return d
}

// jsonDialect is how a loader treats what strict JSON forbids. A zero effect means that it is forgiven.
type jsonDialect struct {
	// isLenient is set where a comment or trailing comma is forgiven, or not known to be refused.
	isLenient bool
	bom       Effect
}

// checkSyntax reports why a document cannot be used, and whether it can.
func (r *reporter) checkSyntax(d *Document, dialect jsonDialect, effect Effect) bool {
	problem := Problem{Fault: InvalidJSON, Effect: effect, Claim: "json"}
	syntax, isSyntax := errors.AsType[*jsondoc.SyntaxError](d.Err)
	_, pastLimit := errors.AsType[diag.LimitError](d.Err)
	_, isNotRead := errors.AsType[notReadError](d.Err)
	switch {
	case d.Err == nil:
		if d.hasBOM {
			r.report(d.Path, Problem{
				Fault: InvalidJSON, Effect: dialect.bom, Claim: "byte-order mark", Fix: &diag.Fix{DropBOM: true},
				Message: "file starts with a byte-order mark", Suggestion: "save it as UTF-8 without one",
			})
		}
		return true
	case pastLimit:
		problem.Fault, problem.Effect, problem.Message = PastLimit, Effect{Outcome: Unknown}, d.Err.Error()
	case isNotRead:
		problem.Effect, problem.Message = Effect{Outcome: Unknown}, d.Err.Error()
	case !isSyntax:
		problem.Message = d.Err.Error()
	default:
		problem.Span, problem.Message = syntax.Span, "file is not valid JSON: "+syntax.Message
		if syntax.Cause == jsondoc.TrailingComma {
			problem.Suggestion, problem.Fix = "delete the comma", diag.Replace(syntax.Span, "")
		}
		if syntax.Cause != jsondoc.Other && dialect.isLenient {
			problem.Effect = Effect{Outcome: Unknown}
		}
	}
	r.report(d.Path, problem)
	return false
}
