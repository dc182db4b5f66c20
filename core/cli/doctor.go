package cli

import (
	"github.com/spf13/cobra"

	"github.com/skillvet/skillvet/core/internal/doctor"
	"github.com/skillvet/skillvet/core/internal/report"
)

func (a *app) doctorCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "doctor [NAME]",
		Short: "Tell why an installed skill does not show up",
		Long: "Look through your own and this project's skills, installed plugins included, for every\n" +
			"agent host that is present. For each skill, tell which hosts offer it and, if one does\n" +
			"not, why and what to do. NAME is a skill's name or path.\n\n" +
			"Exit status: 1 if no host offers the named skill or, without a name, if any skill is\n" +
			"offered by none; 2 if the run could not be made.",
		Example: "  skillvet doctor\n  skillvet doctor deploy\n  skillvet doctor --host codex",
		Args:    atMostOne("name"),
	}
	out := a.addOutput(command, "text", "json")
	var options doctor.Options
	command.Flags().StringSliceVar(&options.Hosts, "host", nil, "ask only about host `NAME`, present or not (repeatable)")
	addContextFlag(command, &options.ContextTokens)
	completeHosts(command)
	command.RunE = func(_ *cobra.Command, args []string) error {
		if len(args) > 0 {
			options.Name = args[0]
		}
		return out.examine(options)
	}
	return command
}

func (o *output) examine(options doctor.Options) error {
	if err := checkContext(options.ContextTokens); err != nil {
		return err
	}
	files := o.newTree()
	result, err := doctor.Examine(doctor.Machine{Tree: files, Home: o.Home, Getenv: o.getenv, Path: o.path}, options)
	if err != nil {
		return err
	}
	if err := o.keepOutOfInputs(files, result.Inputs...); err != nil {
		return err
	}
	if result.Fails() {
		o.status = exitFail
	}
	if o.format.value == "json" {
		return o.writeJSON(result)
	}
	return o.write(report.Doctor(result, o.style()))
}
