// This program leaves and enters functions in every way that the runtime has, and prints what it sees.
package main

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
)

// walks is filled by a file that the test writes.
var walks []func(*walker)

// walker steers a function of random jumps, and sums up the path that it takes.
type walker struct{ sum, fuel uint32 }

func (w *walker) step(label uint32) uint32 {
	w.sum = w.sum*1664525 + 1013904223 + label
	w.fuel--
	return w.sum >> 16
}

func pause() { runtime.Gosched() }

func deep(n int) int {
	var frame [32]int
	for i := range frame {
		if frame[i] = n + i; i == 7 && n > 0 {
			frame[i] += deep(n - 1)
		}
	}
	if n == 0 {
		runtime.GC()
	}
	return frame[7] + frame[n%32]%3
}

func recovered(fail func()) (report string) {
	for i := range 2 {
		defer func() {
			pause()
			_, _, line, _ := runtime.Caller(2)
			report += fmt.Sprintln(i, recover(), line)
		}()
	}
	for range 3 {
		pause()
		fail()
	}
	return "no panic\n"
}

func recoveredOnce(fail func()) (err any) {
	defer func() { err = recover() }()
	fail()
	return nil
}

// search looks for strings of every length, near both ends of texts at every alignment.
func search() {
	random := rand.New(rand.NewPCG(1, 2))
	letters := make([]byte, 4096)
	for i := range letters {
		letters[i] = "aaaa`\xe1\x00"[random.IntN(5+i/2048*2)]
	}
	all := string(letters)
	for range 60 {
		for range 100 {
			start, length := 100+random.IntN(3700), random.IntN(120)
			text := all[start : start+length]
			// The wanted string may lie in the text, or pass one of its ends.
			size := random.IntN([]int{5, 20, 70}[random.IntN(3)])
			from := []int{start, start + length - size, start + length/2}[random.IntN(3)] + random.IntN(5) - 2
			print(strings.Index(text, all[from:from+size]), " ", strings.IndexByte(text, all[from]), " ")
		}
		println()
	}
}

func main() {
	search()
	for _, walk := range walks {
		for seed := range uint32(8) {
			w := walker{sum: seed, fuel: 60}
			walk(&w)
			fmt.Println(w.sum, w.fuel)
		}
	}
	fmt.Println(deep(2000))

	var none *walker
	var list []int
	var boxed any = "text"
	for _, fail := range []func(){
		func() {},
		func() { panic("thrown") },
		func() { none.sum++ },
		func() { list[len(walks)]++ },
		func() { list = list[1:] },
		func() { println(1 / len(list)) },
		func() { println(boxed.(int)) },
	} {
		fmt.Println(recovered(fail), recoveredOnce(fail))
	}

	squares := make(chan int)
	go func() {
		defer close(squares)
		for n := range slices.Values([]int{1, 2, 3, 4}) {
			if squares <- n * n; n == 3 {
				runtime.Goexit()
			}
		}
	}()
	for square := range squares {
		fmt.Println(square)
	}
	fmt.Println("done")
}
