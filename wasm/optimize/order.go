package main

import (
	"math"
	"slices"
)

// element is a part, or a loop that starts with that part and goes on with body.
type element struct {
	part   int
	isLoop bool
	body   []element
}

// order arranges the parts that can run so that every jump leads forward, or to the start of a loop
// that it is in. These are the two jumps that WebAssembly has. The method is the weak topological
// order of Bourdoncle's "Efficient chaotic iteration strategies with widenings" (1993).
func order(parts []part) []element {
	o := ordering{successors: make([][]int, len(parts)), number: make([]int, len(parts))}
	for i, p := range parts {
		for _, s := range p.steps {
			if s.to >= 0 {
				o.successors[i] = append(o.successors[i], s.to)
			}
		}
		if p.runsDeferred && i > 0 {
			o.successors[0] = append(o.successors[0], i)
		}
	}
	return o.sequence([]int{0})
}

type ordering struct {
	successors [][]int
	// number is 0 before a part is visited, then its place in the search, and at last placed.
	number  []int
	visited int
	stack   []int
}

const placed = math.MaxInt

func (o *ordering) sequence(starts []int) []element {
	var elements []element
	for _, start := range starts {
		if o.number[start] == 0 {
			o.visit(start, &elements)
		}
	}
	slices.Reverse(elements)
	return elements
}

// visit adds the elements that a part leads to, last first. It returns the lowest number among the
// parts that it reaches and that are not yet placed.
func (o *ordering) visit(part int, elements *[]element) int {
	o.visited++
	o.number[part] = o.visited
	height := len(o.stack)
	o.stack = append(o.stack, part)
	lowest := placed
	for _, next := range o.successors[part] {
		reached := o.number[next]
		if reached == 0 {
			reached = o.visit(next, elements)
		}
		lowest = min(lowest, reached)
	}
	if lowest < o.number[part] {
		return lowest
	}
	e := element{part: part, isLoop: lowest != placed}
	for _, member := range o.stack[height:] {
		o.number[member] = 0
	}
	o.stack, o.number[part] = o.stack[:height], placed
	e.body = o.sequence(o.successors[part])
	*elements = append(*elements, e)
	return placed
}
