package tomldoc

import (
	"errors"
	"strings"
	"testing"

	"github.com/skillvet/skillvet/core/internal/diag"
)

func TestLimits(t *testing.T) {
	for name, c := range map[string]struct {
		text      string
		pastLimit bool
	}{
		"the most brackets":    {"#" + strings.Repeat("[", maxBrackets), false},
		"one bracket too many": {"#{" + strings.Repeat("[", maxBrackets), true},
		"the most keys":        {strings.Repeat("# a = 1\n", maxKeys), false},
		"one key too many":     {strings.Repeat("# a = 1\n", maxKeys+1), true},
		"a ruler":              {"#" + strings.Repeat("=", 2*maxKeys), false},
	} {
		err := Decode(c.text, &map[string]any{})
		if _, pastLimit := errors.AsType[diag.LimitError](err); pastLimit != c.pastLimit || !pastLimit && err != nil {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestAMistakeHasItsLine(t *testing.T) {
	if line := LineOf(Decode("a = 1\nb = ]\n", &map[string]any{})); line != 2 {
		t.Errorf("got line %d", line)
	}
}
