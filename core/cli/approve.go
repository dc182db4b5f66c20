package cli

import (
	"github.com/spf13/cobra"

	"github.com/skillvet/skillvet/core/internal/drift"
	"github.com/skillvet/skillvet/core/internal/report"
)

func (a *app) approveCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "approve [PATH...]",
		Short: "Record skills as audited in " + drift.LockName,
		Long: "Record skills as audited in " + drift.LockName + ", for \"verify\" to compare with. The entries of skills\n" +
			"outside the paths stay as they are; those of skills that are gone from them are dropped.\n\n" +
			"Exit status: 0 recorded, 2 the run could not be made.",
		Example: "  skillvet approve\n  skillvet approve skills/pdf",
	}
	o, lock := a.addOutput(command, driftFormats...), addLockFlag(command)
	command.RunE = func(_ *cobra.Command, args []string) error { return approve(o, *lock, a.paths(args)) }
	return command
}

func approve(o *output, typedLock string, paths []string) error {
	t := o.newTree()
	lock, err := o.openLock(t, typedLock)
	if err != nil {
		return err
	}
	pairs, err := lock.pairs(&drift.Reader{}, t, paths)
	if err == nil {
		err = o.keepOutOfPairs(t, pairs)
	}
	if err != nil {
		return err
	}
	before := lock.String()
	approval := lock.Approve(pairs, t.Show(lock.path))
	if after := lock.String(); after != before {
		if err := o.writeFile(approval.Lock, []byte(after)); err != nil {
			return err
		}
	}
	switch o.format.value {
	case "json":
		return o.writeJSON(approval)
	case "markdown":
		return o.write(report.ApprovalMarkdown(approval))
	}
	return o.write(report.ApprovalText(approval, o.style()))
}
