package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// Go collects garbage whenever the heap has doubled, which is too often while it is small, and it has
// no setting for that: https://go.dev/issue/23044. So the heap may grow further, up to a memory limit.
// The limit follows the live data, since collections never stop once that reaches a fixed one.
const (
	// growthPercent spares a check of a few skills any collection at all.
	growthPercent = 400
	// The limit is leastLimit up to about 2,000 skills. Past smallBytes of live data it rises limitPerByte times
	// as fast, since each collection of a heap that outgrows the processor's cache is slow.
	leastLimit, smallBytes, limitPerByte = 80 << 20, 32 << 20, 3
)

func tuneCollector() {
	if os.Getenv("GOGC")+os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	debug.SetGCPercent(growthPercent)
	limitMemory(leastLimit)
}

// limitMemory holds until the next collection, and then sets the limit anew from what is left.
func limitMemory(limit uint64) {
	debug.SetMemoryLimit(int64(limit))
	runtime.AddCleanup(new(*int), func(sample []metrics.Sample) {
		metrics.Read(sample)
		limitMemory(leastLimit + limitPerByte*(max(sample[0].Value.Uint64(), smallBytes)-smallBytes))
	}, []metrics.Sample{{Name: "/gc/heap/live:bytes"}})
}
