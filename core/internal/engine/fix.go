package engine

import (
	"context"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/fix"
)

// MaxFixPasses bounds the rounds of fixing and checking again. One fix can reveal the next: blank
// lines hide a colon, which hides a misspelt key.
const MaxFixPasses = 25

// Fix applies fixes to a draft and checks it again, until nothing changes or [MaxFixPasses] is reached,
// which settled tells apart. It starts from a check of the draft as it is, and returns the last one.
// pick chooses what to fix from each check.
func Fix(
	ctx context.Context, draft *fix.Draft, settings Settings, outcome *Outcome, pick func(*Outcome) []diag.Finding,
) (last *Outcome, settled bool, err error) {
	for range MaxFixPasses {
		if !draft.Apply(pick(outcome)) {
			return outcome, true, nil
		}
		if outcome, err = Check(ctx, draft.Fixed, settings); err != nil {
			return nil, false, err
		}
	}
	return outcome, false, nil
}
