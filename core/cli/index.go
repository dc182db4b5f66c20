package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/skillvet/skillvet/core/internal/config"
	"github.com/skillvet/skillvet/core/internal/index"
	"github.com/skillvet/skillvet/core/internal/report"
)

func (a *app) indexCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "index [PATH...]",
		Short: "Show the size of each skill",
		Long: "Show each skill's body lines, local links, description length and estimated tokens.\n" +
			"It reports no findings; a skill that cannot be read shows dashes.",
		Example: "  skillvet index skills\n  skillvet index --sort tokens",
	}
	out, file := a.addOutput(command, "text", "json"), a.addConfigFile(command)
	order := choice{index.Orders[0], index.Orders}
	command.Flags().Var(&order, "sort",
		"sort by `COLUMN`, numbers from the largest down: "+strings.Join(index.Orders, ", "))
	command.RunE = func(_ *cobra.Command, args []string) error {
		files := a.newTree()
		settings, err := file.load(files, config.Flags{})
		if err != nil {
			return err
		}
		if args, err = a.locate(args); err != nil {
			return err
		}
		found, err := out.discover(files, a.paths(args), settings.Excludes)
		if err != nil {
			return err
		}
		sizes := index.Build(found, order.value)
		sizes.Config = settings.Effect()
		if out.format.value == "json" {
			return out.writeJSON(sizes)
		}
		return out.write(report.Index(sizes, out.style()))
	}
	return command
}
