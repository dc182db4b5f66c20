package cli_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/skillvet/skillvet/core/internal/hosts"
)

const hostsIntroduction = `# Hosts

<!-- Generated from core/internal/hosts by "go test ./core/cli -update". Do not edit. -->

Agent hosts disagree about the same SKILL.md, and most skip a skill without a message. ´skillvet hosts´ says what each will do.

´´´sh
skillvet hosts skills/                       # every host
skillvet hosts --host codex --host gemini    # only these; exits 1 if one of them skips a skill
skillvet check --host claude-ai              # adds that host's rules to a check
´´´

| Status | Meaning |
|---|---|
| ´loads´ | The host offers the skill as it is written |
| ´degraded´ | It loads, but the description or the instructions are lost or cut, or the name changes |
| ´skipped´ | The host does not find it, passes over it or refuses it |
| ´unknown´ | The skill has a fault, and there is no evidence of what this host does about it |

A skill's place counts only for a host in whose folder it stands or is linked. Any other host judges it as if it were installed.
Above 20 skills the text shows only known problems, and a cause that more than 10 skills share is shown once; ´--all´ shows every skill.
´--format json´ always has every skill, and gives each problem's ´fault´, ´line´, ´effect´ and ´source´.

## Host rules

The [rules](rules.md) of the ´host´ family run for the hosts named by ´--host´ or by ´hosts´ in skillvet.toml, and for a skill in
one of a host's own folders. They do not repeat what a loading rule has said, so a byte-order mark stays one warning whichever
host is named. To fail on every skill that a host skips, use ´skillvet hosts --host NAME´. Copilot CLI and VS Code have the same own
folders, so what only one of them minds is at most a warning there, unless that host is named.

## Listing budgets

A host shows the model each skill's name and description, within a budget. ´skillvet hosts´ adds up the checked skills as if all were
installed, and names the five that cost most. It counts each name once, and leaves out skills that the host skips or does not list. A host's
bundled skills and longer install paths come on top. A budget that is a share of the context is an estimate, at 4 characters a token
and 200,000 tokens unless ´--context´ gives another size.

| Host | Budget | On overflow it | Source |
|---|---|---|---|
`

func code(words ...string) string {
	if len(words) == 0 {
		return "none"
	}
	return "`" + strings.Join(words, "`, `") + "`"
}

func budgetRow(host *hosts.Profile) string {
	listing := host.Listing
	budget := fmt.Sprint(listing.Characters, " characters")
	switch {
	case listing.Percent > 0:
		budget = fmt.Sprint(listing.Percent, "% of the context")
	case listing.Rough:
		budget = "about " + budget
	case listing.Skills > 0:
		budget += fmt.Sprint(" and ", listing.Skills, " skills")
	}
	return fmt.Sprintf("| %s | %s | %s | %s |\n", host.Title, budget, listing.Overflow, listing.Source)
}

func factRow(fact hosts.Fact, source int) string {
	var faults []string
	for _, fault := range fact.Faults {
		faults = append(faults, fault.Summary)
	}
	when := strings.Join(faults, "; ")
	if fact.When != 0 {
		when = strings.Join(faults, " or ") + " (" + strings.Join(fact.When.Words(), "; ") + ")"
	}
	if fact.Over > 0 {
		when = fmt.Sprint(when, ": more than ", fact.Over)
	}
	return fmt.Sprintf("| %s | %s | %s | %d |\n", strings.ReplaceAll(when, "|", `\|`), fact.Status,
		cmp.Or(fact.Effect, "takes it"), source)
}

func hostSection(host *hosts.Profile) string {
	sources := []*hosts.Source{host.Source}
	page := fmt.Sprintf("\n### %s\n\n"+
		"Name: %s. Own folders: %s. Other folders: %s. Keys beyond name and description: %s. (Source 1.)\n\n",
		host.Title, code(host.Name), code(host.Own...), code(host.Shared...), code(host.Keys...))
	page += "| A skill with | Status | The host | Source |\n|---|---|---|---|\n"
	for _, fact := range host.Facts {
		if !slices.Contains(sources, fact.Source) {
			sources = append(sources, fact.Source)
		}
		page += factRow(fact, slices.Index(sources, fact.Source)+1)
	}
	page += "\n"
	for i, source := range sources {
		page += fmt.Sprintf("%d. %s\n", i+1, source)
	}
	return page
}

func TestHostReferenceIsCurrent(t *testing.T) {
	page := strings.ReplaceAll(hostsIntroduction, "´", "`")
	for _, host := range hosts.All() {
		if host.Listing != nil {
			page += budgetRow(host)
		}
	}
	page += "\n## Profiles\n\nFor each fault the first row that fits counts. A fault with no row gives " +
		"`unknown`, unless the specification allows it.\n"
	for _, host := range hosts.All() {
		page += hostSection(host)
	}
	checkGenerated(t, "hosts.md", page)
}
