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

A host is a program that loads skills, such as Claude Code or Codex. Hosts disagree about the same SKILL.md, and
most of them skip a faulty skill without a message. ´skillvet hosts´ tells an author what each host will do with a
skill. To learn why a skill on your own machine does not show up, use [´skillvet doctor´](doctor.md).

´´´console
$ skillvet hosts testdata/examples/broken --host claude-code --host copilot
skill                               claude-code  copilot
testdata/examples/broken/pdf-forms  loads        skipped
  SKILL.md:3: an unquoted colon in a value reads as the start of another key
    skipped  copilot: skips the skill
…
´´´

Without ´--host´ the command shows every host and always passes. With ´--host´ it exits 1 if one of the named hosts
skips a skill or [refuses a plugin](plugins.md#which-hosts-load-a-plugin).

| Status | Meaning |
|---|---|
| ´loads´ | The host offers the skill as it is written |
| ´degraded´ | The host loads it, but loses or cuts its description, instructions or settings, or renames it |
| ´skipped´ | The host does not find the skill, passes over it or refuses it |
| ´unknown´ | The skill has a fault, and there is no evidence of what this host does about it |

When a skill is in one of a host's folders, or is linked from one, its place there is judged too: a host may not
look deep enough, or may not follow the link. Any other skill is judged as if it were installed. The report says so,
and JSON marks such a verdict with ´as_if_installed´.

With more than 20 skills, the text report shows only known problems, and shows a cause once if more than 10 skills
share it. ´--all´ shows every skill. ´--format json´ always has every skill, and gives each problem's ´fault´,
´line´, ´effect´ and ´source´.

## Host rules in a check

The [rules](rules.md) of the ´host´ family bring this knowledge into ´skillvet check´. They run for a host when the
skill is in one of that host's own folders, or when you name the host with ´--host´ or with ´hosts´ in
skillvet.toml.

´´´sh
skillvet check --host claude-ai    # also check that claude.ai will take the upload
´´´

They do not repeat what a loading rule has already said. A byte-order mark, for example, stays one warning even if a
named host skips the skill for it. To fail on every skill that a host skips, use ´skillvet hosts --host NAME´.

Copilot CLI and VS Code share their folders, so a skill there may be meant for either. A fault that only one of them
rejects is therefore at most a warning, unless you name that host.

## Listing budgets

A host shows the model a list of skill names and descriptions, and gives that list limited room. ´skillvet hosts´
adds up the checked skills as if all were installed, and names the five that take most. It counts each name once,
and leaves out the skills that the host skips or hides from the model. The host's own bundled skills, and longer
install paths, take more room still.

Where a budget is a share of the model's context, skillvet estimates it at 4 characters a token and 200,000 tokens.
Give another size with ´--context´.

Codex counts bytes, so a Chinese or Japanese description costs three times its length. Run offline, Codex 0.177.3
lists no descriptions unless its feature ´omit_skill_descriptions´ is turned off. The report therefore gives both
totals.

| Host | Budget | On overflow it | Source |
|---|---|---|---|
`

const profilesIntroduction = `
## Checking the profiles against the hosts

One test installs the latest Copilot CLI, Codex and Claude Code from npm, gives each about a hundred edge cases, and
fails where a profile below disagrees with the program. It runs ´copilot skill list´, ´codex debug prompt-input´ and
´claude plugin validate´ with an empty home folder, no login and no network. It needs Linux, ´npm´ and ´unshare´,
and is not part of ´.ci/run´.

´´´sh
go test ./core/internal/hosts -run ThePrograms -v -programs
´´´

Add ´-installed DIR´ to use the versions that are already in ´DIR/node_modules´. What the programs last did is
recorded beside each case, and the ordinary tests hold the profiles to that record.

## Profiles

Each table says what one host does about each fault. Where several rows fit, the first counts. A fault that has no
row gives ´unknown´, unless the Agent Skills specification allows it. A host reads both its own folders and the
other folders listed, but only a skill in its own folders gets its rules in ´check´ by default.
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
	page += strings.ReplaceAll(profilesIntroduction, "´", "`")
	for _, host := range hosts.All() {
		page += hostSection(host)
	}
	checkGenerated(t, "hosts.md", page)
}
