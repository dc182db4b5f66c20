package main

import "slices"

// writeFunction writes a function with real loops and direct branches in place of its table.
//
// A goroutine must still be resumed after any call, and nothing can branch into a loop. So the
// function, and each loop that can be entered in its middle, starts with a dispatch: unless $pc is 0,
// it branches to the element that holds the part which $pc selects.
func writeFunction(f function) []byte {
	count := len(f.parts)
	w := writer{
		parts:      f.parts,
		loops:      make([][]int, count),
		next:       make([]int, count),
		isEntry:    make([]bool, count),
		dispatches: make([]bool, count),
		isTarget:   make([]bool, count),
		out:        slices.Clone(f.prologue),
	}
	elements := order(f.parts)
	w.place(elements, nil)
	w.plan()
	w.begin(opBlock, label{part: suspend})
	w.sequence(elements[0], elements[1:], 0)
	w.end()
	return append(w.out, opI32Const, 1, opEnd)
}

// label is the place before the element that starts with a part, or the top of that element's loop.
type label struct {
	part   int
	isLoop bool
}

type writer struct {
	parts []part
	// placed lists the parts in the order in which they are written.
	placed []int

	// These are indexed by part.
	loops      [][]int // the first parts of the loops that it is in, the outermost first
	next       []int   // the part that is written after it
	isEntry    []bool  // a dispatch leads to it
	dispatches []bool  // it starts a loop that has a dispatch
	isTarget   []bool  // a branch leads to the place before its element

	open []label
	out  []byte
}

func (w *writer) place(elements []element, loops []int) {
	for _, e := range elements {
		w.loops[e.part], w.next[e.part] = loops, nowhere
		if e.isLoop {
			w.loops[e.part] = append(slices.Clip(loops), e.part)
		}
		if len(w.placed) > 0 {
			w.next[w.placed[len(w.placed)-1]] = e.part
		}
		w.placed = append(w.placed, e.part)
		w.place(e.body, w.loops[e.part])
	}
}

// plan finds the labels and dispatches that are needed.
func (w *writer) plan() {
	w.enter(0)
	for _, from := range w.placed {
		p := w.parts[from]
		if p.runsDeferred {
			w.enter(from)
		}
		for i, s := range p.steps {
			if s.to < 0 {
				continue
			}
			to := w.route(from, s.to)
			if to.part != s.to || p.returnsToNext && s.to == from+1 {
				w.enter(s.to)
			}
			if !to.isLoop && !w.fallsInto(from, i, to) {
				w.isTarget[to.part] = true
			}
		}
	}
}

func (w *writer) enter(part int) {
	w.isEntry[part], w.isTarget[part] = true, true
	for _, loop := range w.loops[part] {
		w.isTarget[loop] = true
		w.dispatches[loop] = w.dispatches[loop] || loop != part
	}
}

// route returns the label of a jump. For a part in the middle of another loop, it is that loop's.
func (w *writer) route(from, to int) label {
	for _, loop := range w.loops[to] {
		if !slices.Contains(w.loops[from], loop) {
			return label{part: loop}
		}
	}
	return label{part: to, isLoop: slices.Contains(w.loops[from], to)}
}

func (w *writer) fallsInto(from, step int, to label) bool {
	return step == len(w.parts[from].steps)-1 && to == label{part: w.next[from]}
}

// sequence writes the elements of the function, at level 0, or those of a loop at a deeper level.
func (w *writer) sequence(first element, rest []element, level int) {
	for _, e := range slices.Backward(rest) {
		if w.isTarget[e.part] {
			w.begin(opBlock, label{part: e.part})
		}
	}
	if level == 0 || w.dispatches[first.part] {
		w.dispatch(first.part, level)
	}
	w.element(first, level)
	for _, e := range rest {
		if w.isTarget[e.part] {
			w.end()
		}
		w.element(e, level)
	}
}

func (w *writer) element(e element, level int) {
	if !e.isLoop {
		w.part(e.part)
		return
	}
	w.begin(opLoop, label{part: e.part, isLoop: true})
	w.sequence(element{part: e.part}, e.body, level+1)
	w.end()
}

// dispatch writes the dispatch of the sequence that starts with a part. It compares $pc with one
// bound after another, which is slower than a table when it runs, but that is seldom.
func (w *writer) dispatch(first, level int) {
	type choice struct{ lastPC, element int }
	var choices []choice
	for part, loops := range w.loops {
		if !w.isEntry[part] || level > 0 && !slices.Contains(loops, first) {
			continue
		}
		c := choice{w.parts[part].lastPC, part}
		if len(loops) > level {
			c.element = loops[level]
		}
		if n := len(choices); n > 0 && choices[n-1].element == c.element {
			choices = choices[:n-1]
		}
		choices = append(choices, c)
	}
	if len(choices) == 1 && choices[0].element == first {
		return
	}
	w.out = append(w.out, opLocalGet, pcLocal)
	w.begin(opIf, label{part: first})
	for _, c := range choices[:len(choices)-1] {
		w.out = append(appendConstant(append(w.out, opLocalGet, pcLocal), c.lastPC), opI32LeU)
		w.branch(opBrIf, label{part: c.element}, 0)
	}
	w.branch(opBr, label{part: choices[len(choices)-1].element}, 0)
	w.end()
}

func (w *writer) part(from int) {
	for i, s := range w.parts[from].steps {
		w.out = append(w.out, s.code...)
		if s.to == nowhere {
			w.out = append(w.out, opUnreachable)
			continue
		}
		to := label{part: suspend}
		if s.to != suspend {
			if to = w.route(from, s.to); to.part != s.to {
				w.setPC(w.parts[s.to].firstPC)
			} else if w.dispatches[s.to] {
				w.setPC(0)
			}
		}
		if s.conditional {
			w.branch(opBrIf, to, s.depth)
		} else if !w.fallsInto(from, i, to) {
			w.branch(opBr, to, s.depth)
		}
	}
}

// setPC is harmless before a branch that is not taken, since only a dispatch reads $pc.
func (w *writer) setPC(pc int) {
	w.out = append(appendConstant(w.out, pc), opLocalSet, pcLocal)
}

// branch writes a branch from within depth blocks of a part's own.
func (w *writer) branch(op byte, to label, depth int) {
	for i, open := range slices.Backward(w.open) {
		if open == to {
			w.out = appendNumber(append(w.out, op), depth+len(w.open)-1-i)
			return
		}
	}
	panic("a branch leads to a label that is not open")
}

func (w *writer) begin(op byte, l label) {
	w.open, w.out = append(w.open, l), append(w.out, op, noResult)
}

func (w *writer) end() {
	w.open, w.out = w.open[:len(w.open)-1], append(w.out, opEnd)
}
