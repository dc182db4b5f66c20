package cli

import (
	"cmp"
	"context"
	"errors"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/skillvet/skillvet/core/internal/config"
	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/engine"
	"github.com/skillvet/skillvet/core/internal/report"
)

// baseVariable names the git base when --base is not given, as for Magpie's validator.
const baseVariable = "SKILL_VALIDATOR_BASE_REF"

// check is one run of the check command.
type check struct {
	*output
	silencers
	strict, showInfo  bool
	quiet, statistics bool
	handoff           bool
	breaks            bool
	noHistory         bool
	baseRef           string
	configFile        *configFile
	policy            *policyFlag
	flags             config.Flags
	categories        []string
	fix               fixFlags
}

// checkResult is a check with what the command's flags add to it, in the shape of its JSON.
type checkResult struct {
	*engine.Outcome
	// Handoff is the prompt that --handoff asks for.
	Handoff string `json:"handoff,omitempty"`
	// Fixed is what --fix put right, and Diff what --diff would change.
	Fixed []diag.Finding `json:"fixed,omitzero"`
	Diff  *string        `json:"diff,omitzero"`
	// Statistics is what --statistics asks for.
	Statistics []report.RuleCount `json:"statistics,omitzero"`
}

func (a *app) checkCommand() *cobra.Command {
	c := &check{flags: config.Flags{Max: map[string]int{}}}
	command := &cobra.Command{
		Use:   "check [PATH...]",
		Short: "Find what is broken in skills, plugins and instruction files",
		Long: "Find what is broken in skills, plugins, marketplaces, agents, commands and instruction files\n" +
			"such as AGENTS.md. In a git repository, also find what a change has made stale.\n\n" +
			"A PATH is a folder, a file, or a zip or tar archive; the default is the working directory.\n" +
			"It may also be the name of a skill in ./skills, or in a host's project or user folder.\n\n" +
			"Exit status: 0 pass, 1 errors (or warnings with --strict), 2 the run could not be made.",
		Example: "  skillvet check\n  skillvet check skills/pdf --strict\n  skillvet check --base origin/main\n" +
			"  skillvet check download.skill --preset review --no-config --no-suppressions\n" +
			"  skillvet check --ignore name-mismatch --format json --output report.json",
		RunE: func(command *cobra.Command, args []string) error {
			if command.Flags().Changed("strict") {
				c.flags.Strict = &c.strict
			}
			return c.run(command.Context(), args)
		},
	}
	c.output = a.addOutput(command, checkFormats...)
	flags := command.Flags()
	flags.BoolVar(&c.strict, "strict", false, "fail on warnings too")
	flags.BoolVar(&c.showInfo, "show-info", false, "print info findings, which are otherwise only counted")
	flags.BoolVarP(&c.quiet, "quiet", "q", false, "print only the findings that fail the check, and no summary")
	flags.BoolVar(&c.statistics, "statistics", false, "print a count for each rule in place of the findings")
	flags.StringSliceVar(&c.flags.Presets, "preset", nil,
		"use the rules of preset `NAME`: "+strings.Join(config.Presets(), ", ")+" (repeatable)")
	flags.StringSliceVar(&c.flags.Hosts, "host", nil, "add the rules of agent host `NAME` (repeatable)")
	flags.StringSliceVar(&c.flags.Ignore, "ignore", nil,
		"turn off a `RULE`, a family of rules, or a code such as E06 (repeatable)")
	flags.StringSliceVar(&c.categories, "skip-categories", nil,
		"another spelling of --ignore, for a comma-separated `LIST`")
	flags.Var(limit{c.flags.Max, "description-too-long"}, "max-desc", "allow `N` characters in a description")
	flags.Var(limit{c.flags.Max, "body-too-long"}, "max-lines", "allow `N` lines in a body")
	flags.BoolVar(&c.handoff, "handoff", false, "with --format json, add the prompt that --format handoff prints")
	flags.StringVar(&c.baseRef, "base", "",
		"fail on what has gone stale since the merge base with git `REF` "+
			"(dropped-trigger defaults to $"+baseVariable+" or "+engine.UsualBase+")")
	flags.BoolVar(&c.breaks, "breaks", false,
		"check only the PATHs, if any, and what the change has broken elsewhere")
	flags.BoolVar(&c.noHistory, "no-history", false, "do not read git history to find what has gone stale")
	c.fix.add(command)
	c.addSilencers(command)
	completeHosts(command)
	_ = command.RegisterFlagCompletionFunc("preset",
		cobra.FixedCompletions(config.Presets(), cobra.ShellCompDirectiveNoFileComp))
	c.configFile, c.policy = a.addConfigFile(command), a.addPolicy(command)
	return command
}

func (c *check) run(ctx context.Context, args []string) error {
	if c.writeBaseline != "" && (c.noSuppressions || c.fix.preview) {
		return errors.New("--write-baseline cannot be used with --no-suppressions or --diff")
	}
	if c.writeBaseline != "" && c.breaks {
		return errors.New("--write-baseline cannot be used with --breaks")
	}
	c.flags.Ignore = append(c.flags.Ignore, c.categories...)
	if c.handoff && c.format.value != "json" && c.format.value != "handoff" {
		return errors.New("--handoff needs --format json; --format handoff prints the prompt alone")
	}
	if c.quiet && (c.showInfo || !c.isText()) {
		return errors.New("--quiet is for the text formats, without --show-info")
	}
	if c.statistics && !c.isText() && c.format.value != "json" {
		return errors.New("--statistics takes only --format text or json")
	}
	if err := c.policy.read(); err != nil {
		return err
	}
	args, err := c.locate(args)
	if err != nil {
		return err
	}
	settings, err := c.settings(args)
	if err != nil {
		return err
	}
	result, err := c.checkAndFix(ctx, settings)
	if err != nil {
		return err
	}
	if c.writeBaseline != "" {
		if err := c.recordBaseline(result.ForBaseline()); err != nil {
			return err
		}
	}
	if err := c.policy.addTo(result.Result, c.paths(args)); err != nil {
		return err
	}
	if !result.Passed {
		c.status = exitFail
	}
	return c.report(result)
}

// settings turns the flags and arguments into what the engine takes.
func (c *check) settings(args []string) (engine.Settings, error) {
	settings := engine.Settings{
		Paths: c.paths(args), Flags: c.flags,
		IgnoreClaims: c.ignoreClaims, NoSuppressions: c.noSuppressions, NoBaseline: c.writeBaseline != "",
		Git: c.Git, NoHistory: c.noHistory, Base: c.baseRef, DefaultBase: cmp.Or(c.getenv(baseVariable), engine.UsualBase),
	}
	if c.breaks {
		settings.Paths, settings.BreaksIn = settings.Paths[:len(args)], c.Dir
	}
	if c.baseline != "" {
		settings.Baseline = c.path(c.baseline)
	}
	var err error
	settings.ConfigFile, err = c.configFile.find(c.newTree())
	return settings, err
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
