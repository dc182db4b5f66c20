package rules

import "github.com/skillvet/skillvet/core/internal/lint"

// policyBreach documents what the policy package reports.
func policyBreach() *lint.Rule {
	example := func(command string) lint.Example {
		e := lint.ExampleWithText("\n```sh\n"+command+"\n```\n").Using("--policy", "policy.toml")
		e.Files["policy.toml"] = "deny = [\"privilege\"]\n"
		return e
	}
	return &lint.Rule{
		Name:    lint.PolicyRule,
		Summary: "a skill does what the file given by --policy forbids",
		Why: "A policy holds the rules of an organisation, so only an exception in that file silences a breach. " +
			"Comments, baselines, --ignore and skillvet.toml have no effect on it. Code in a language that " +
			`skillvet does not read is a warning, unless the policy denies "unanalysed".`,
		Bad:  example("sudo cp totals.csv /srv/reports/"),
		Good: example("cp totals.csv reports/"),
	}
}
