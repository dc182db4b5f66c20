package cli

import (
	"github.com/spf13/cobra"

	"github.com/skillvet/skillvet/core/internal/drift/approval"
	"github.com/skillvet/skillvet/core/internal/drift/lock"
	"github.com/skillvet/skillvet/core/internal/drift/version"
	"github.com/skillvet/skillvet/core/internal/report"
)

func (a *app) approveCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "approve [PATH...]",
		Short: "Record skills as audited in " + lock.FileName,
		Long: "Record skills as audited in " + lock.FileName + ", for \"verify\" to compare with. The entries of skills\n" +
			"outside the paths stay as they are; those of skills that are gone from them are dropped.\n\n" +
			"Exit status: 0 recorded, 2 the run could not be made.",
		Example: "  skillvet approve\n  skillvet approve skills/pdf",
	}
	o, typedLock := a.addOutput(command, driftFormats...), addLockFlag(command)
	command.RunE = func(_ *cobra.Command, args []string) error { return approve(o, *typedLock, a.paths(args)) }
	return command
}

func approve(o *output, typedLock string, paths []string) error {
	t := o.newTree()
	file, err := o.openLock(t, typedLock)
	if err != nil {
		return err
	}
	pairs, err := file.pairs(&version.Reader{}, t, paths)
	if err == nil {
		err = o.keepOutOfPairs(t, pairs)
	}
	if err != nil {
		return err
	}
	before := file.String()
	result := approval.Record(file.Lock, pairs, t.Show(file.path))
	if after := file.String(); after != before {
		if err := o.writeFile(result.Lock, []byte(after)); err != nil {
			return err
		}
	}
	switch o.format.value {
	case "json":
		return o.writeJSON(result)
	case "markdown":
		return o.write(report.ApprovalMarkdown(result))
	}
	return o.write(report.ApprovalText(result, o.style()))
}
