package cli

import (
	"github.com/spf13/cobra"

	"github.com/skillvet/skillvet/core/internal/config"
	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/lint"
	"github.com/skillvet/skillvet/core/internal/report"
	"github.com/skillvet/skillvet/core/internal/rules"
)

func (a *app) rulesCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "rules [RULE]",
		Short:   "List the rules, or explain one with examples",
		Example: "  skillvet rules\n  skillvet rules safety\n  skillvet rules referenced-file",
		Args:    atMostOne("RULE"),
		ValidArgsFunction: func(*cobra.Command, []string, string) (names []string, _ cobra.ShellCompDirective) {
			for _, rule := range rules.All() {
				names = append(names, rule.Name)
			}
			return names, cobra.ShellCompDirectiveNoFileComp
		},
	}
	out := a.addOutput(command, "text", "json", "markdown")
	command.RunE = func(_ *cobra.Command, args []string) error {
		selected := rules.All()
		if len(args) == 1 {
			var err error
			if selected, err = rules.Select(args[0]); err != nil {
				return err
			}
		}
		docs, err := describe(selected)
		switch {
		case err != nil:
			return err
		case out.format.value == "json":
			return out.writeJSON(struct {
				Version int              `json:"version"`
				Presets []string         `json:"presets"`
				Rules   []report.RuleDoc `json:"rules"`
			}{1, config.Presets(), docs})
		case out.format.value == "markdown":
			return out.write(report.RuleReference(docs))
		case len(args) == 1 && docs[0].Name == args[0]:
			return out.write(report.RuleText(docs[0], out.style()))
		}
		return out.write(report.RuleList(docs, out.style()))
	}
	return command
}

func describe(selected []*lint.Rule) ([]report.RuleDoc, error) {
	presets, defaults := map[string][]string{}, lint.Settings{}
	for _, preset := range config.Presets() {
		settings, err := config.Resolve(preset)
		if err != nil {
			return nil, err
		}
		if preset == config.DefaultPreset {
			defaults = settings
		}
		for name, setting := range settings {
			if setting.Severity != diag.Off {
				presets[name] = append(presets[name], preset)
			}
		}
	}
	docs := make([]report.RuleDoc, len(selected))
	for i, rule := range selected {
		docs[i] = report.Describe(rule, defaults[rule.Name].Severity, presets[rule.Name])
	}
	return docs, nil
}
