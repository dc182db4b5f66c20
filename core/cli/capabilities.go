package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/skillvet/skillvet/core/internal/capability/inventory"
	"github.com/skillvet/skillvet/core/internal/report"
)

// capabilities is one run of the capabilities command.
type capabilities struct {
	*output
	all bool
}

func (a *app) capabilitiesCommand() *cobra.Command {
	c := &capabilities{}
	command := &cobra.Command{
		Use:   "capabilities [PATH...]",
		Short: "List what each skill and plugin can do, with evidence",
		Long: "List what each skill and plugin can do, with the lines that show it: its scripts, the commands\n" +
			"in its Markdown, its tool grants, hooks and servers. Nothing is run. A PATH is a folder, a file,\n" +
			"a zip or tar archive, or a skill's name; the default is the working directory.\n\n" +
			"Exit status: 0, or 2 if the run could not be made.",
		Example: "  skillvet capabilities\n  skillvet capabilities download.skill --all\n" +
			"  skillvet capabilities skills/pdf --format markdown",
		RunE: func(_ *cobra.Command, args []string) error { return c.run(args) },
	}
	c.output = a.addOutput(command, "text", "json", "markdown")
	command.Flags().BoolVar(&c.all, "all", false, "show every use of a capability, as JSON always does")
	return command
}

func (c *capabilities) run(args []string) error {
	args, err := c.locate(args)
	if err != nil {
		return err
	}
	found, err := c.discover(c.newTree(), c.paths(args), nil)
	if err != nil {
		return err
	}
	listed := inventory.List(found)
	if len(listed.Listings()) == 0 && len(listed.Unreadable) > 0 {
		return fmt.Errorf("%s: %s", listed.Unreadable[0].Path, listed.Unreadable[0].Reason)
	}
	switch c.format.value {
	case "json":
		return c.writeJSON(listed)
	case "markdown":
		return c.write(report.CapabilitiesMarkdown(listed, c.all))
	default:
		return c.write(report.CapabilitiesText(listed, c.style(), c.all))
	}
}
