package main

import (
	"bytes"
	"errors"
	"slices"
)

const (
	moduleHeader = "\x00asm\x01\x00\x00\x00"

	customSection = 0
	codeSection   = 10
	dataSection   = 11
)

type section struct {
	id      byte
	content []byte
}

func optimize(module []byte, keepNames bool) ([]byte, error) {
	body, ok := bytes.CutPrefix(module, []byte(moduleHeader))
	if !ok {
		return nil, errors.New("not a WebAssembly module")
	}
	var sections []section
	var names []string
	for r := (reader{body}); len(r.rest) > 0; {
		s := section{id: r.byte(), content: r.sized()}
		content := reader{s.content}
		if s.id == customSection && string(content.sized()) == "name" {
			if names = functionNames(content); !keepNames {
				continue
			}
		}
		sections = append(sections, s)
	}
	if !slices.Contains(names, deferReturn) {
		return nil, errors.New("the names of Go's functions are missing; link the module without -s")
	}
	out := []byte(moduleHeader)
	for _, s := range sections {
		switch s.id {
		case codeSection:
			s.content = rewriteCode(s.content, names)
		case dataSection:
			s.content = joinData(s.content)
		}
		out = appendSized(append(out, s.id), s.content)
	}
	return out, nil
}

// functionNames reads the name section, and returns the names by the index of their function.
func functionNames(r reader) []string {
	const functions = 1
	var names []string
	for len(r.rest) > 0 {
		if id, list := r.byte(), (reader{r.sized()}); id == functions {
			for range list.number() {
				names = append(names, make([]string, list.number()-len(names))...)
				names = append(names, string(list.sized()))
			}
		}
	}
	return names
}

func rewriteCode(content []byte, names []string) []byte {
	r := reader{content}
	count := r.number()
	out := appendNumber(nil, count)
	// Imported functions have names too, and come first.
	for _, name := range names[len(names)-count:] {
		body := r.sized()
		if f, ok := readFunction(body, names); ok {
			body = writeFunction(f)
		}
		out = appendSized(out, addShortcut(name, body))
	}
	return out
}

// maxGap is the longest run of zeros that is written out to join two pieces of data.
const maxGap = 1024

// joinData joins the pieces of a data section. The linker leaves out short runs of zeros, which
// makes 100,000 pieces, and an engine spends longer on each than on copying the zeros.
func joinData(content []byte) []byte {
	type piece struct {
		address int
		data    []byte
	}
	var pieces []piece
	r := reader{content}
	for range r.number() {
		r.take(2) // Memory 0, and i32.const.
		address := r.number()
		r.take(1)
		data := r.sized()
		if len(pieces) > 0 {
			last := &pieces[len(pieces)-1]
			if gap := address - last.address - len(last.data); gap >= 0 && gap <= maxGap {
				last.data = append(append(last.data, make([]byte, gap)...), data...)
				continue
			}
		}
		pieces = append(pieces, piece{address, data})
	}
	out := appendNumber(nil, len(pieces))
	for _, p := range pieces {
		out = appendSized(append(appendConstant(append(out, 0), p.address), opEnd), p.data)
	}
	return out
}
