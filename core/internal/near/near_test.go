package near

import (
	"fmt"
	"testing"
)

func TestInSortedFindsANeighbourAnywhereInALongList(t *testing.T) {
	var choices []string
	for i := range 4 * maxNeighbours {
		choices = append(choices, fmt.Sprintf("report-%04d-sales", i))
	}
	for _, want := range []string{choices[0], choices[len(choices)/2], choices[len(choices)-1]} {
		if got := InSorted(want+"s", choices); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	if got := InSorted("report", nil); got != "" {
		t.Errorf("got %q from no choices", got)
	}
}
