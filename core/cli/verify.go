package cli

import (
	"github.com/spf13/cobra"

	"github.com/skillvet/skillvet/core/internal/drift/lock"
)

func (a *app) verifyCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "verify [PATH...]",
		Short: "Compare skills with the versions that were approved",
		Long: "Compare skills with the versions that \"approve\" recorded in " + lock.FileName + ". Small edits add up,\n" +
			"and a skill that was never approved is YES.\n\n" + driftExitHelp,
		Example: "  skillvet verify\n  skillvet verify skills/pdf --fail-on watch\n  skillvet verify --format markdown",
	}
	j, typedLock := a.addJudge(command), addLockFlag(command)
	command.RunE = func(_ *cobra.Command, args []string) error { return j.verify(*typedLock, a.paths(args)) }
	return command
}

func (j *judge) verify(typedLock string, paths []string) error {
	t := j.newTree()
	file, err := j.openLock(t, typedLock)
	if err == nil {
		err = file.require(typedLock)
	}
	if err != nil {
		return err
	}
	pairs, err := file.pairs(&j.reader, t, paths)
	if err != nil {
		return err
	}
	var notes []string
	if !file.exists {
		notes = append(notes, "there is no "+lock.FileName+`; audit the skills, then run "skillvet approve"`)
	}
	return j.report(t, pairs, notes)
}
