package cli

import (
	"github.com/spf13/cobra"

	"github.com/skillvet/skillvet/core/internal/drift"
)

func (a *app) verifyCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "verify [PATH...]",
		Short: "Compare skills with the versions that were approved",
		Long: "Compare skills with the versions that \"approve\" recorded in " + drift.LockName + ". Small edits add up,\n" +
			"and a skill that was never approved is YES.\n\n" + driftExitHelp,
		Example: "  skillvet verify\n  skillvet verify skills/pdf --fail-on watch\n  skillvet verify --format markdown",
	}
	j, lock := a.addJudge(command), addLockFlag(command)
	command.RunE = func(_ *cobra.Command, args []string) error { return j.verify(*lock, a.paths(args)) }
	return command
}

func (j *judge) verify(typedLock string, paths []string) error {
	t := j.newTree()
	lock, err := j.openLock(t, typedLock)
	if err == nil {
		err = lock.require(typedLock)
	}
	if err != nil {
		return err
	}
	pairs, err := lock.pairs(&j.reader, t, paths)
	if err != nil {
		return err
	}
	var notes []string
	if !lock.exists {
		notes = append(notes, "there is no "+drift.LockName+`; audit the skills, then run "skillvet approve"`)
	}
	return j.report(t, pairs, notes)
}
