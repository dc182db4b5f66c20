package cli

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/skillvet/skillvet/core/internal/config"
	"github.com/skillvet/skillvet/core/internal/hosts"
	"github.com/skillvet/skillvet/core/internal/lint"
	"github.com/skillvet/skillvet/core/internal/report"
)

// The context sizes that --context takes, in tokens.
const (
	minContext = 1_000
	maxContext = 100_000_000
)

// survey is one run of the hosts command.
type survey struct {
	*output
	configFile *configFile
	named      []string
	all        bool
	context    int
}

func (a *app) hostsCommand() *cobra.Command {
	s := &survey{}
	command := &cobra.Command{
		Use:   "hosts [PATH...]",
		Short: "Tell which agent hosts will load each skill and plugin",
		Long: "Tell which agent hosts will load each skill and plugin, and how much room the descriptions\n" +
			"take in each host's list of skills. The answer is loads, degraded (something is lost or cut,\n" +
			"or the name changes), skipped or unknown. For an installed skill, see \"skillvet doctor\".\n\n" +
			"Hosts: claude-code, claude-ai, codex, gemini, copilot, vscode, cursor, opencode,\nopenclaw, npx-skills.\n\n" +
			"Exit status: 1 if a host named by --host skips a skill or refuses a plugin, 2 if\n" +
			"the run could not be made.",
		Example: "  skillvet hosts\n  skillvet hosts skills/pdf\n  skillvet hosts --host codex --host gemini",
		RunE:    func(_ *cobra.Command, args []string) error { return s.run(args) },
	}
	s.output = a.addOutput(command, "text", "json")
	flags := command.Flags()
	flags.StringSliceVar(&s.named, "host", nil, "show only host `NAME`, and fail if it skips a skill (repeatable)")
	flags.BoolVar(&s.all, "all", false, "show every skill of a large collection, not just the problems")
	addContextFlag(command, &s.context)
	s.configFile = a.addConfigFile(command)
	completeHosts(command)
	return command
}

func addContextFlag(command *cobra.Command, tokens *int) {
	command.Flags().IntVar(tokens, "context", hosts.DefaultContextTokens,
		"estimate listing budgets for a context of this many `TOKENS`")
}

func checkContext(tokens int) error {
	if tokens < minContext || tokens > maxContext {
		return fmt.Errorf("--context takes %d to %d tokens", minContext, maxContext)
	}
	return nil
}

func completeHosts(command *cobra.Command) {
	_ = command.RegisterFlagCompletionFunc("host",
		func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
			return hosts.Names(), cobra.ShellCompDirectiveNoFileComp
		})
}

func (s *survey) run(args []string) error {
	if err := checkContext(s.context); err != nil {
		return err
	}
	files := s.newTree()
	settings, err := s.configFile.load(files, config.Flags{Hosts: s.named})
	if err != nil {
		return err
	}
	if args, err = s.locate(args); err != nil {
		return err
	}
	found, err := s.discover(files, s.paths(args), settings.Excludes)
	if err != nil {
		return err
	}
	profiles := hosts.All()
	if len(settings.Hosts) > 0 {
		profiles = hosts.Named(settings.Hosts)
	}
	result := hosts.Survey(found, profiles, s.context)
	for _, row := range slices.Concat(result.Skills, result.Plugins) {
		if slices.ContainsFunc(s.named, func(name string) bool { return row.Hosts[name].Refuses() }) {
			s.status = exitFail
		}
	}
	if s.format.value == "json" {
		return s.writeJSON(struct {
			*hosts.Report
			Config *lint.ConfigEffect `json:"config,omitempty"`
		}{result, settings.Effect()})
	}
	return s.write(report.Hosts(result, s.all, s.style()) + report.ConfigLine(settings.Effect(), s.style()))
}
