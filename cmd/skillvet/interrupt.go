//go:build !wasm

package main

import (
	"os"
	"os/signal"
	"slices"
	"sync"
	"syscall"
)

// signalStatus plus a signal's number is the status that shells report for a process it killed.
const signalStatus = 128

// leftovers is what an interrupt must clear away, oldest first.
var leftovers struct {
	sync.Mutex
	watch sync.Once
	undo  []*func()
}

// guard calls create and makes sure that its undo runs, either when the returned function is called
// or when the process is interrupted.
func guard(create func() (undo func(), err error)) (func(), error) {
	leftovers.watch.Do(watchForInterrupt)
	leftovers.Lock()
	defer leftovers.Unlock()
	undo, err := create()
	if err != nil {
		return nil, err
	}
	leftovers.undo = append(leftovers.undo, &undo)
	return func() {
		leftovers.Lock()
		defer leftovers.Unlock()
		undo()
		leftovers.undo = slices.DeleteFunc(leftovers.undo, func(other *func()) bool { return other == &undo })
	}, nil
}

func watchForInterrupt() {
	signals := make(chan os.Signal, 1)
	for _, stop := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP} {
		if !signal.Ignored(stop) {
			signal.Notify(signals, stop)
		}
	}
	go func() {
		number, _ := (<-signals).(syscall.Signal)
		leftovers.Lock() // Held until the exit, so that nothing new is created.
		for _, undo := range slices.Backward(leftovers.undo) {
			(*undo)()
		}
		os.Exit(signalStatus + int(number))
	}()
}
