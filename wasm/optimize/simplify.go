package main

// spLocal is the index of the local that holds Go's stack pointer.
const spLocal = 1

// simplify writes code with the commonest of Go's detours cut short. An engine's first, quick
// compiler translates every instruction as it stands, and most of a short run is spent in it or in
// its output.
func simplify(code []instruction) []byte {
	var out []byte
	for len(code) > 0 {
		used := 1
		switch {
		case foldFrameOffset(code):
			out, used = append(out, opLocalGet, spLocal), len(frameAddress)
		case startsWith(code, opI64ExtendU, opI32Wrap):
			used = 2
		case startsWith(code, opI64ExtendU, opI64Eqz):
			out, used = append(out, opI32Eqz), 2
		case startsWith(code, opLocalSet, opLocalGet) && code[0].operand == code[1].operand:
			out, used = appendNumber(append(out, opLocalTee), code[0].operand), 2
		default:
			out = append(out, code[0].code...)
		}
		code = code[used:]
	}
	return out
}

func startsWith(code []instruction, ops ...byte) bool {
	for i, op := range ops {
		if i == len(code) || code[i].op != op {
			return false
		}
	}
	return true
}

// frameAddress adds a constant to the stack pointer, by way of 64 bits.
var frameAddress = []byte{opLocalGet, opI64ExtendU, opI64Const, opI64Add, opI32Wrap}

// foldFrameOffset reports whether code starts with a frameAddress that only a load or a store uses.
// If so, it adds the constant to the offset of that access.
func foldFrameOffset(code []instruction) bool {
	const sign = 0x40
	if !startsWith(code, frameAddress...) || code[0].operand != spLocal {
		return false
	}
	constant := code[2]
	if constant.code[len(constant.code)-1]&sign != 0 {
		return false
	}
	// above counts the values that lie on the address.
	above := 0
	for i := len(frameAddress); i < len(code); i++ {
		switch op := code[i].op; {
		case isLoad(op) && above == 0, isStore(op) && above == 1:
			r := reader{code[i].code[1:]}
			alignment, offset := r.number(), r.number()
			code[i].code = appendNumber(appendNumber([]byte{op}, alignment), offset+constant.operand)
			return true
		case op == opLocalGet, op == opGlobalGet, op == opI32Const, op == opI64Const:
			above++
		case above > 0 && (isLoad(op) || op == opI32Wrap || op == opI64ExtendU):
		case above > 1 && op >= opI64Add && op <= opI64RotateRight:
			above--
		default:
			return false
		}
	}
	return false
}

func isLoad(op byte) bool { return op >= opFirstAccess && op < opFirstStore }

func isStore(op byte) bool { return op >= opFirstStore && op <= opLastAccess }
