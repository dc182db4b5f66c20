package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/skillvet/skillvet/core/internal/audit"
	"github.com/skillvet/skillvet/core/internal/config"
	"github.com/skillvet/skillvet/core/internal/report"
)

const auditIsNotSafety = `audit does not look at safety; for that, run "skillvet check" and "skillvet capabilities"`

func (a *app) auditCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "audit [PATH]",
		Short: "Check skills' claims against the disk, as skill-drift does",
		Long: "Check skills' claims against the disk, with skill-drift's flags, reports and exit statuses.\n" +
			"It would rather raise a doubt than miss a break, and reads no configuration file.\n\n" +
			auditIsNotSafety + ".\n\n" +
			"Exit status: 0 PASS, 1 WARN (all findings are below --fail-on), 2 FAIL.",
		Example: "  skillvet audit skills\n  skillvet audit --json --fail-on medium --ignore 'docs/*'",
		Args:    atMostOne("PATH"),
	}
	out, failOn := a.addOutput(command, "text", "json"), choice{"high", []string{"high", "medium"}}
	asJSON := command.Flags().Bool("json", false, "the same as --format json")
	command.Flags().Var(&failOn, "fail-on", "the least `SEVERITY` that fails: high, medium")
	ignore := command.Flags().StringArray("ignore", nil,
		"leave out findings whose claim matches `GLOB`, in which * crosses / (repeatable)")
	command.RunE = func(_ *cobra.Command, args []string) error {
		ignored, err := config.ClaimMatcher(*ignore)
		if err != nil {
			return err
		}
		result, err := audit.Run(a.newTree(), a.paths(args)[0], audit.Options{
			FailOn: strings.ToUpper(failOn.value), Ignore: ignored, Discover: out.discover,
		})
		if err != nil {
			return err
		}
		if a.StderrIsTerminal {
			defer fmt.Fprintln(a.Stderr, auditIsNotSafety)
		}
		a.status = result.ExitCode
		if *asJSON || out.format.value == "json" {
			return out.writeJSON(result)
		}
		return out.write(report.Audit(result, out.style()))
	}
	return command
}
