package main

import (
	"embed"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Go's wasm port searches text slowly: for a string, it stops at every copy of the first byte. A
// shortcut is code that runs first in the function that it is named after, and either returns or
// falls into Go's own code. It declares the parameters and its locals, and then lists instructions
// as WebAssembly's text format does.
//
// Vector instructions would be a little faster, but V8 refuses them on the plain processor that
// some virtual machines offer.
//
//go:embed shortcuts
var shortcuts embed.FS

var (
	localTypes = map[string]byte{"i32": 0x7f, "i64": 0x7e}

	// opcodes holds each instruction up to its operand. For an access to memory, that is the offset.
	opcodes = map[string]string{
		"block": "\x02\x40", "loop": "\x03\x40", "if": "\x04\x40", "end": "\x0b",
		"br": "\x0c", "br_if": "\x0d", "return": "\x0f",
		"local.get": "\x20", "local.set": "\x21", "local.tee": "\x22",
		"global.get": "\x23", "global.set": "\x24",
		"i32.load": "\x28\x00", "i64.load": "\x29\x00", "i64.store": "\x37\x00",
		"i32.load8_u": "\x2d\x00", "i64.load8_u": "\x31\x00",
		"i32.const": "\x41", "i64.const": "\x42",
		"i32.eq": "\x46", "i32.lt_u": "\x49", "i32.gt_u": "\x4b", "i32.le_u": "\x4d", "i32.ge_u": "\x4f",
		"i64.eqz": "\x50", "i64.ne": "\x52",
		"i32.add": "\x6a", "i32.sub": "\x6b", "i32.shr_u": "\x76",
		"i64.ctz": "\x7a", "i64.sub": "\x7d", "i64.mul": "\x7e",
		"i64.and": "\x83", "i64.or": "\x84", "i64.xor": "\x85",
		"i32.wrap_i64": "\xa7", "i64.extend_i32_u": "\xad",
	}

	comment = regexp.MustCompile(`;;.*`)
)

// addShortcut returns the body of a function with its shortcut, if it has one.
func addShortcut(name string, body []byte) []byte {
	source, err := shortcuts.ReadFile("shortcuts/" + name + ".wat")
	if err != nil {
		return body
	}
	words := strings.Fields(comment.ReplaceAllString(string(source), ""))
	var locals []string
	for ; words[0] == "param"; words = words[2:] {
		locals = append(locals, words[1])
	}
	r := reader{body}
	groups := r.number()
	var declarations []byte
	for range groups {
		count := r.number()
		locals = append(locals, make([]string, count)...)
		declarations = append(appendNumber(declarations, count), r.byte())
	}
	for ; localTypes[words[0]] != 0; words = words[2:] {
		locals = append(locals, words[1])
		declarations = append(declarations, 1, localTypes[words[0]])
		groups++
	}
	return slices.Concat(appendNumber(nil, groups), declarations, assemble(words, locals), r.rest)
}

func assemble(words, locals []string) []byte {
	var code []byte
	for _, word := range words {
		if opcode, ok := opcodes[word]; ok {
			code = append(code, opcode...)
		} else if index := slices.Index(locals, word); index >= 0 {
			code = appendNumber(code, index)
		} else if operand, ok := parseOperand(word); ok {
			// An unsigned operand reads the same when it is written with a sign.
			code = appendSigned(code, operand)
		} else {
			panic("a shortcut has the unknown word " + word)
		}
	}
	return code
}

// parseOperand reads a decimal number, or 64 bits in hexadecimal.
func parseOperand(word string) (int64, bool) {
	if digits, ok := strings.CutPrefix(word, "0x"); ok {
		bits, err := strconv.ParseUint(digits, 16, 64)
		return int64(bits), err == nil
	}
	value, err := strconv.ParseInt(word, 10, 64)
	return value, err == nil
}
