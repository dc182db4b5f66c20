package cli

import (
	"fmt"
	"io"
	"sync"
	"time"
)

const (
	// progressDelay keeps the line away from runs that nobody has to wait for.
	progressDelay = time.Second
	progressEvery = 100 * time.Millisecond
	eraseLine     = "\r\x1b[K"
)

// progress is one line on a terminal that tells how far a long run is. It is safe for concurrent use.
type progress struct {
	terminal io.Writer
	timer    *time.Timer

	mutex          sync.Mutex
	due            time.Time
	shown, stopped bool
	// waitingFor is the latest step.
	waitingFor string
}

// startProgress returns a line that appears after the delay, whether or not any skill is done by then.
func startProgress(terminal io.Writer) *progress {
	p := &progress{terminal: terminal, due: time.Now().Add(progressDelay), waitingFor: "reading…"}
	p.timer = time.AfterFunc(progressDelay, func() { p.draw(func() string { return p.waitingFor }) })
	return p
}

// count draws without the timer, which a js build never runs while it is busy.
func (p *progress) count(done, total int) {
	p.draw(func() string { return fmt.Sprintf("%d of %d skills", done, total) })
}

// step names a wait. Since no other step may follow for a while, it is drawn however recent the last was.
func (p *progress) step(text string) {
	p.mutex.Lock()
	if p.waitingFor = text; p.shown {
		p.due = time.Time{}
	}
	p.mutex.Unlock()
	p.draw(func() string { return text })
}

func (p *progress) draw(text func() string) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if now := time.Now(); !p.stopped && !now.Before(p.due) {
		p.due, p.shown = now.Add(progressEvery), true
		_, _ = io.WriteString(p.terminal, eraseLine+"skillvet: "+text())
	}
}

// stop erases the line for good.
func (p *progress) stop() {
	p.timer.Stop()
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.shown {
		_, _ = io.WriteString(p.terminal, eraseLine)
	}
	p.shown, p.stopped = false, true
}

// afterProgress is a stream that the line must be gone from before anything else is written.
type afterProgress struct {
	*progress
	stream io.Writer
}

func (w afterProgress) Write(data []byte) (int, error) {
	w.stop()
	return w.stream.Write(data)
}
