package cli

import (
	"io"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestProgressAppearsAfterASecondAndMakesWayForOutput(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var terminal strings.Builder
		p := startProgress(&terminal)
		p.count(1, 4)
		time.Sleep(progressDelay)
		synctest.Wait()
		p.count(2, 4)
		time.Sleep(progressEvery)
		p.count(3, 4)
		_, _ = io.WriteString(afterProgress{p, &terminal}, "report")
		time.Sleep(progressEvery)
		p.count(4, 4)
		if got, want := strings.ReplaceAll(terminal.String(), eraseLine,
			"|"), "|skillvet: reading…|skillvet: 3 of 4 skills|report"; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	})
}

func TestAQuickRunShowsNoProgress(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var terminal strings.Builder
		p := startProgress(&terminal)
		p.count(1, 1)
		p.stop()
		time.Sleep(2 * progressDelay)
		if terminal.Len() > 0 {
			t.Errorf("got %q", terminal.String())
		}
	})
}
