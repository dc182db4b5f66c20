package cli

import (
	"github.com/spf13/cobra"

	"github.com/skillvet/skillvet/core/internal/config"
	"github.com/skillvet/skillvet/core/internal/lint"
	"github.com/skillvet/skillvet/core/internal/rules"
	"github.com/skillvet/skillvet/core/internal/skill"
)

// check is one run of the check command.
type check struct {
	*output
	strict, showInfo       bool
	presets, ignore, hosts []string
}

func (a *app) checkCommand() *cobra.Command {
	c := &check{}
	command := &cobra.Command{
		Use:   "check [PATH...]",
		Short: "Find what is broken in skills",
		Long: "Find what is broken in skills. A PATH is a tree, a skill, any file in a skill, or a\n" +
			".zip or .skill archive; the default is the working directory.\n\n" +
			"Exit status: 0 pass, 1 errors (or warnings with --strict), 2 the run could not be made.",
		Example: "  skillvet check\n  skillvet check skills/pdf --strict\n  skillvet check download.skill\n" +
			"  skillvet check --ignore name-mismatch --format json --output report.json",
		RunE: func(_ *cobra.Command, args []string) error { return c.run(args) },
	}
	c.output = a.addOutput(command, checkFormats...)
	flags := command.Flags()
	flags.BoolVar(&c.strict, "strict", false, "fail on warnings too")
	flags.BoolVar(&c.showInfo, "show-info", false, "print info findings, which are otherwise only counted")
	flags.StringSliceVar(&c.presets, "preset", nil, "use the rules of preset `NAME` (repeatable)")
	flags.StringSliceVar(&c.ignore, "ignore", nil, "turn off a `RULE` or a family of rules (repeatable)")
	flags.StringSliceVar(&c.hosts, "host", nil, "add the rules of agent host `NAME` (repeatable)")
	return command
}

func (c *check) run(args []string) error {
	settings, err := config.Resolve(c.presets, c.ignore)
	if err != nil {
		return err
	}
	found, err := skill.Discover(c.newTree(), c.paths(args), nil)
	if err != nil {
		return err
	}
	result := lint.Run(found, &lint.Plan{
		Rules:    rules.All(),
		Settings: func(string) lint.Settings { return settings },
		Hosts:    c.hosts,
		Git:      c.Git,
		Strict:   c.strict,
	})
	if !result.Passed {
		c.status = exitFail
	}
	return c.report(result)
}
