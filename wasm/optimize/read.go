package main

import (
	"bytes"
	"strings"
)

// Go's assembler (cmd/internal/obj/wasm) gives every function that jumps or calls this shape:
//
//	block                       ;; left when the goroutine must be suspended
//	  loop
//	    block block block
//	      local.get $pc  br_table ...
//	    end  PART 0  end  PART 1  end  PART 2
//	  end
//	  unreachable
//	end
//	i32.const 1
//
// A part is a basic block, or what follows a call. The table lets the runtime resume a goroutine in
// the middle of a function, but every jump goes through it too: it sets $pc and restarts the loop.
type function struct {
	// prologue declares the locals and loads the stack pointer.
	prologue []byte
	parts    []part
}

// pcLocal is the index of $pc, the function's parameter. It is 0 in an ordinary call.
const pcLocal = 0

type part struct {
	// firstPC and lastPC bound the values of $pc that select the part.
	firstPC, lastPC int
	// steps is the part's code. It never runs past the last step.
	steps []step
	// returnsToNext says that the part ends in a call that returns, so the next can be resumed.
	returnsToNext bool
	// runsDeferred says that the runtime comes here after a panic has been recovered.
	runsDeferred bool
}

// step is code, and then a branch out of the part.
type step struct {
	code []byte
	// to is the index of a part, suspend or nowhere.
	to int
	// conditional says that the branch takes a condition from the stack.
	conditional bool
	// depth counts the part's own blocks that are open at the branch.
	depth int
}

const (
	suspend = -1
	nowhere = -2
)

const deferReturn = "runtime.deferreturn"

// neverReturns knows the commonest calls that end a path, such as that of a failed bounds check. The
// assembler lets them fall into whichever part comes next.
func neverReturns(name string) bool {
	switch name {
	case "runtime.gopanic", "runtime.throw", "runtime.panicdivide", "runtime.panicshift",
		"runtime.panicdottypeE", "runtime.panicdottypeI", "runtime.panicrangestate":
		return true
	}
	return strings.HasPrefix(name, "runtime.goPanic")
}

// readFunction splits a function into its parts. It reports false for any other shape.
func readFunction(body []byte, names []string) (function, bool) {
	r := &reader{body}
	for range r.number() {
		r.number()
		r.byte()
	}
	var hasFrame bool
	if r.rest, hasFrame = bytes.CutPrefix(r.rest, []byte{opGlobalGet, 0, opLocalSet, spLocal}); !hasFrame {
		return function{}, false
	}
	f := function{prologue: body[:len(body)-len(r.rest)]}
	p := parser{reader: r, names: names}
	for len(r.rest) > 1 && (r.rest[0] == opBlock || r.rest[0] == opLoop) && r.rest[1] == noResult {
		p.open = append(p.open, r.take(2)[0])
	}
	if !bytes.HasPrefix(r.rest, []byte{opLocalGet, pcLocal, opBrTable}) {
		return f, false
	}
	r.take(3)
	for pc := range r.number() + 1 {
		index := r.number()
		if index == len(f.parts) {
			f.parts = append(f.parts, part{firstPC: pc})
		}
		if index != len(f.parts)-1 {
			return f, false
		}
		f.parts[index].lastPC = pc
		p.partAt = append(p.partAt, index)
	}
	if r.byte() != opEnd || len(p.open) < len(f.parts) {
		return f, false
	}
	around := p.open[:len(p.open)-len(f.parts)]
	for i := range f.parts {
		p.open = p.open[:len(p.open)-1]
		next := i + 1
		if next == len(f.parts) {
			next = nowhere
		}
		if !p.readPart(&f.parts[i], next, len(around)) {
			return f, false
		}
	}
	ending, known := endings[string(around)]
	return f, known && string(r.rest) == ending
}

// endings gives what follows the last part's end, by the blocks that are around all parts.
var endings = map[string]string{
	"":                              "",
	string([]byte{opBlock}):         string([]byte{opI32Const, 1, opEnd}),
	string([]byte{opLoop}):          string([]byte{opUnreachable, opEnd}),
	string([]byte{opBlock, opLoop}): string([]byte{opUnreachable, opEnd, opI32Const, 1, opEnd}),
}

type parser struct {
	*reader
	names []string
	// partAt is the function's table: the index of a part for each value of $pc.
	partAt []int
	// open holds the opcodes of the blocks around the current part, the outermost first.
	open []byte
	// pending is the code since the last branch out of the part.
	pending []instruction
}

// readPart reads up to the end of a part. The first few open blocks are around all parts.
func (p *parser) readPart(into *part, next, around int) bool {
	depth, callee := 0, ""
	for {
		in, ok := p.instruction()
		if !ok {
			return false
		}
		switch in.op {
		case opNop:
			continue
		case opBlock, opLoop, opIf:
			depth++
		case opEnd:
			if depth == 0 {
				into.steps = p.finish(into.steps, next)
				return true
			}
			depth--
		case opCall:
			callee = p.names[in.operand]
			into.runsDeferred = into.runsDeferred || callee == deferReturn
		case opCallIndirect:
			callee = ""
		}
		if in.op != opBr && in.op != opBrIf || in.operand < depth {
			p.pending = append(p.pending, in)
			continue
		}
		s := step{to: suspend, conditional: in.op == opBrIf, depth: depth}
		switch target := len(p.open) - 1 - (in.operand - depth); {
		case target < 0 || target >= around:
			return false
		case p.open[target] == opLoop:
			if !p.readJump(&s) {
				return false
			}
			depth = s.depth
		case depth == 0 && neverReturns(callee):
			next = nowhere
		case depth == 0:
			into.returnsToNext = true
		}
		s.code = p.flush()
		into.steps = append(into.steps, s)
	}
}

// readJump takes the target of a jump from the code before it. An if that holds nothing else becomes
// the jump's condition.
func (p *parser) readJump(s *step) bool {
	n := len(p.pending) - 2
	if s.conditional || n < 0 || p.pending[n].op != opI32Const || p.pending[n].operand >= len(p.partAt) ||
		p.pending[n+1].op != opLocalSet || p.pending[n+1].operand != pcLocal {
		return false
	}
	s.to = p.partAt[p.pending[n].operand]
	if n > 0 && p.pending[n-1].op == opIf && p.rest[0] == opEnd {
		p.byte()
		s.conditional = true
		s.depth--
		n--
	}
	p.pending = p.pending[:n]
	return true
}

// finish adds the step that says where the end of a part leads.
func (p *parser) finish(steps []step, next int) []step {
	code := p.pending
	if len(code) == 0 && len(steps) > 0 && !steps[len(steps)-1].conditional {
		return steps
	}
	if len(code) > 0 && (code[len(code)-1].op == opReturn || code[len(code)-1].op == opUnreachable) {
		next = nowhere
	}
	return append(steps, step{code: p.flush(), to: next})
}

func (p *parser) flush() []byte {
	code := simplify(p.pending)
	p.pending = p.pending[:0]
	return code
}
