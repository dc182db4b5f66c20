package cli

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/skillvet/skillvet/core/internal/baseline"
	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/engine"
	"github.com/skillvet/skillvet/core/internal/report"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// silencers is the flags that take findings out of a check, and the one that stops them.
type silencers struct {
	baseline, writeBaseline string
	ignoreClaims            []string
	noSuppressions          bool
}

func (s *silencers) addSilencers(command *cobra.Command) {
	flags := command.Flags()
	flags.StringVar(&s.baseline, "baseline", "", "silence the findings recorded in `FILE`")
	flags.StringVar(&s.writeBaseline, "write-baseline", "", "record the findings in `FILE`, and pass")
	flags.StringArrayVar(&s.ignoreClaims, "ignore-claim", nil,
		"silence findings whose claim matches `GLOB`, in which * crosses / (repeatable)")
	flags.BoolVar(&s.noSuppressions, "no-suppressions", false,
		"show what comments, --baseline and --ignore-claim would silence")
}

// recordBaseline writes the findings of a run, and then silences them.
func (c *check) recordBaseline(run *baseline.Run) error {
	return c.exclusively(c.writeBaseline, func() error { return c.updateBaseline(run) })
}

func (c *check) updateBaseline(run *baseline.Run) error {
	files := c.newTree()
	earlier, err := baseline.ReadToReplace(files, c.path(c.writeBaseline))
	if err != nil {
		return err
	}
	file := run.Record(earlier)
	text, err := report.JSON(file)
	if err != nil {
		return err
	}
	if err := c.writeFile(c.writeBaseline, []byte(text)); err != nil {
		return err
	}
	shown := files.Show(c.path(c.writeBaseline))
	fmt.Fprintf(c.Stderr, "recorded %s in %s\n", diag.Count(len(file.Findings), "finding"), diag.Safe(shown))
	run.Apply(file, shown)
	return nil
}

// protectChecked refuses an --output or a --write-baseline that would take the place of a file which the
// check has read.
func (c *check) protectChecked(files *tree.Tree, outcome *engine.Outcome) error {
	units := outcome.Found.Units()
	if err := c.keepOutOf(files, units); err != nil {
		return err
	}
	if outcome.Baseline != nil {
		if err := c.keepOutOfInputs(files, c.path(outcome.Baseline.Path)); err != nil {
			return err
		}
	}
	if c.writeBaseline == "" {
		return nil
	}
	// This refuses any file that is neither a baseline nor empty. An empty one may still be an input.
	file := destination(files, c.path(c.writeBaseline))
	earlier, err := baseline.ReadToReplace(files, c.path(c.writeBaseline))
	if earlier != nil || err != nil {
		return err
	}
	_, absent := files.Lstat(file)
	if isKnownByName(file) ||
		absent == nil && slices.ContainsFunc(units, func(location *unit.Location) bool { return holds(location, file) }) {
		return inputError(c.writeBaseline)
	}
	return nil
}
