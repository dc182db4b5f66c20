package cli

import (
	"errors"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/skillvet/skillvet/core/internal/baseline"
	"github.com/skillvet/skillvet/core/internal/config"
	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/lint"
	"github.com/skillvet/skillvet/core/internal/rules"
)

// check is one run of the check command.
type check struct {
	*output
	silencers
	strict, showInfo bool
	handoff          bool
	baseRef          string
	configFile       *configFile
	flags            config.Flags
	categories       []string
	fix              fixFlags
	// latest is the check that [check.lint] last made, if a baseline is to be written.
	latest *baseline.Run
}

func (a *app) checkCommand() *cobra.Command {
	c := &check{flags: config.Flags{Max: map[string]int{}}}
	command := &cobra.Command{
		Use:   "check [PATH...]",
		Short: "Find what is broken in skills",
		Long: "Find what is broken in skills. A PATH is a tree, a skill, any file in a skill, or a\n" +
			".zip or .skill archive; the default is the working directory. It may also be the name of\n" +
			"a skill in ./skills, or in a host's project or user folder.\n\n" +
			"Exit status: 0 pass, 1 errors (or warnings with --strict), 2 the run could not be made.",
		Example: "  skillvet check\n  skillvet check skills/pdf --strict\n  skillvet check download.skill\n" +
			"  skillvet check --ignore name-mismatch --format json --output report.json",
		RunE: func(_ *cobra.Command, args []string) error { return c.run(args) },
	}
	c.output = a.addOutput(command, checkFormats...)
	flags := command.Flags()
	flags.BoolVar(&c.strict, "strict", false, "fail on warnings too")
	flags.BoolVar(&c.showInfo, "show-info", false, "print info findings, which are otherwise only counted")
	flags.StringSliceVar(&c.flags.Presets, "preset", nil,
		"use the rules of preset `NAME`: "+strings.Join(config.Presets(), ", ")+" (repeatable)")
	flags.StringSliceVar(&c.flags.Hosts, "host", nil, "add the rules of agent host `NAME` (repeatable)")
	flags.StringSliceVar(&c.flags.Ignore, "ignore", nil,
		"turn off a `RULE`, a family of rules, or a code such as E06 (repeatable)")
	flags.StringSliceVar(&c.categories, "skip-categories", nil,
		"another spelling of --ignore, for a comma-separated `LIST`")
	flags.Var(limit{c.flags.Max, "description-too-long"}, "max-desc", "allow a description `N` characters")
	flags.Var(limit{c.flags.Max, "body-too-long"}, "max-lines", "allow a body `N` lines")
	flags.BoolVar(&c.handoff, "handoff", false, "with --format json, add the prompt that --format handoff prints")
	c.addBase(command)
	c.fix.add(command)
	c.addSilencers(command)
	completeHosts(command)
	_ = command.RegisterFlagCompletionFunc("preset",
		cobra.FixedCompletions(config.Presets(), cobra.ShellCompDirectiveNoFileComp))
	c.configFile = a.addConfigFile(command)
	return command
}

func (c *check) run(args []string) error {
	if c.writeBaseline != "" && (c.noSuppressions || c.fix.preview) {
		return errors.New("--write-baseline cannot be used with --no-suppressions or --diff")
	}
	c.flags.Ignore = append(c.flags.Ignore, c.categories...)
	if c.handoff && c.format.value != "json" && c.format.value != "handoff" {
		return errors.New("--handoff needs --format json; --format handoff prints the prompt alone")
	}
	args, err := c.locate(args)
	if err != nil {
		return err
	}
	result, err := c.lintAndFix(args)
	if err != nil {
		return err
	}
	if c.writeBaseline != "" {
		if err := c.recordBaseline(c.latest); err != nil {
			return err
		}
	}
	if !result.Passed {
		c.status = exitFail
	}
	return c.report(result)
}

// lint checks the files as they are now, and writes nothing.
func (c *check) lint(args []string) (*lint.Result, error) {
	files := c.newTree()
	settings, err := c.configFile.load(files, c.flags)
	if err != nil {
		return nil, err
	}
	ignored, err := config.ClaimMatcher(c.ignoreClaims)
	if err != nil {
		return nil, err
	}
	accepted, err := c.readBaseline(files, c.baseline, false)
	if err != nil {
		return nil, err
	}
	paths := c.paths(args)
	found, err := c.discover(files, paths, settings.Excludes)
	if err != nil {
		return nil, err
	}
	base, err := c.base(found.Skills)
	if err != nil {
		return nil, err
	}
	plan := &lint.Plan{
		Rules:          rules.All(),
		Settings:       settings.Settings,
		Hosts:          settings.Hosts,
		Base:           base,
		Strict:         c.strict,
		NoSuppressions: c.noSuppressions,
	}
	result := lint.Run(found, plan)
	result.Config = settings.Effect()
	if c.noSuppressions {
		return result, nil
	}
	// Before the claims, whose findings would otherwise seem to be gone.
	if accepted != nil && c.writeBaseline == "" {
		baseline.NewRun(files, paths, found, plan, result).Apply(accepted, files.Show(c.path(c.baseline)))
	}
	// A finding about a whole file may have no claim, and then even "*" does not name it.
	result.Silence(c.strict, func(finding *diag.Finding) bool { return finding.Claim != "" && ignored(finding.Claim) })
	if c.writeBaseline != "" {
		c.latest = baseline.NewRun(files, paths, found, plan, result)
	}
	return result, nil
}

// limit is a flag that sets the option "max" of a rule.
type limit struct {
	byRule map[string]int
	rule   string
}

func (l limit) String() string { return "" }
func (l limit) Type() string   { return "int" }

func (l limit) Set(value string) error {
	number, err := strconv.Atoi(value)
	if err != nil || number < 0 {
		return errors.New("use a whole number, 0 or more")
	}
	l.byRule[l.rule] = number
	return nil
}
