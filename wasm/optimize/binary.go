package main

import "encoding/binary"

// Opcodes, from https://webassembly.github.io/spec/core/binary/instructions.html.
const (
	opUnreachable    = 0x00
	opNop            = 0x01
	opBlock          = 0x02
	opLoop           = 0x03
	opIf             = 0x04
	opElse           = 0x05
	opEnd            = 0x0b
	opBr             = 0x0c
	opBrIf           = 0x0d
	opBrTable        = 0x0e
	opReturn         = 0x0f
	opCall           = 0x10
	opCallIndirect   = 0x11
	opDrop           = 0x1a
	opSelect         = 0x1b
	opLocalGet       = 0x20
	opLocalSet       = 0x21
	opLocalTee       = 0x22
	opGlobalGet      = 0x23
	opGlobalSet      = 0x24
	opFirstAccess    = 0x28
	opFirstStore     = 0x36
	opLastAccess     = 0x3e
	opMemorySize     = 0x3f
	opMemoryGrow     = 0x40
	opI32Const       = 0x41
	opI64Const       = 0x42
	opF32Const       = 0x43
	opF64Const       = 0x44
	opFirstNumeric   = 0x45
	opI32Eqz         = 0x45
	opI32LeU         = 0x4d
	opI64Eqz         = 0x50
	opI64Add         = 0x7c
	opI64RotateRight = 0x8a
	opI32Wrap        = 0xa7
	opI64ExtendU     = 0xad
	opLastNumeric    = 0xc4
	opPrefix         = 0xfc

	// These follow opPrefix.
	opMemoryCopy = 10
	opMemoryFill = 11

	// noResult is the type of a block that leaves nothing on the stack.
	noResult = 0x40
)

// reader takes values from the front of a part of a module. Its input comes from Go's linker, so it
// panics if that ends early.
type reader struct{ rest []byte }

func (r *reader) take(size int) []byte {
	taken := r.rest[:size:size]
	r.rest = r.rest[size:]
	return taken
}

func (r *reader) byte() byte { return r.take(1)[0] }

// number reads an LEB128 number. It also reads a signed one rightly, unless that is negative.
func (r *reader) number() int {
	value, size := binary.Uvarint(r.rest)
	r.take(max(size, -size))
	return int(value)
}

// sized reads bytes that follow their count.
func (r *reader) sized() []byte { return r.take(r.number()) }

type instruction struct {
	op byte
	// operand is the first number after the opcode.
	operand int
	code    []byte
}

// instruction reads one instruction, if it is of a kind that can be moved within its function.
func (r *reader) instruction() (instruction, bool) {
	start := r.rest
	in := instruction{op: r.byte()}
	switch op := in.op; {
	case op <= opNop, op == opElse, op == opEnd, op == opReturn, op == opDrop, op == opSelect,
		op >= opFirstNumeric && op <= opLastNumeric:
	case op <= opIf, op == opBr, op == opBrIf, op == opCall, op >= opLocalGet && op <= opGlobalSet,
		op >= opMemorySize && op <= opI64Const:
		in.operand = r.number()
	case op == opCallIndirect, op >= opFirstAccess && op <= opLastAccess:
		in.operand = r.number()
		r.number()
	case op == opF32Const:
		r.take(4)
	case op == opF64Const:
		r.take(8)
	case op == opPrefix:
		switch in.operand = r.number(); {
		case in.operand == opMemoryCopy:
			r.take(2)
		case in.operand == opMemoryFill:
			r.take(1)
		case in.operand > lastSaturatingConversion:
			return in, false
		}
	default:
		return in, false
	}
	in.code = start[:len(start)-len(r.rest)]
	return in, true
}

const lastSaturatingConversion = 7

func appendNumber(out []byte, value int) []byte { return binary.AppendUvarint(out, uint64(value)) }

func appendSized(out, content []byte) []byte {
	return append(appendNumber(out, len(content)), content...)
}

// appendSigned appends a signed LEB128 number, which is not what [binary.AppendVarint] writes.
func appendSigned(out []byte, value int64) []byte {
	const bits, more = 0x7f, 0x80
	for ; value < -64 || value >= 64; value >>= 7 {
		out = append(out, byte(value&bits)|more)
	}
	return append(out, byte(value&bits))
}

func appendConstant(out []byte, value int) []byte {
	return appendSigned(append(out, opI32Const), int64(value))
}
