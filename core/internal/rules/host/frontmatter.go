package host

import (
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/frontmatter"
	"github.com/skillvet/skillvet/core/internal/hosts"
	"github.com/skillvet/skillvet/core/internal/lint"
	"github.com/skillvet/skillvet/core/internal/unit"
)

func unportableFrontmatter() *lint.Rule {
	return &lint.Rule{
		Name:    "unportable-frontmatter",
		Summary: "the frontmatter is written in a way that this host's parser gets wrong",
		Why: "A space after the opening --- hides the skill from Gemini CLI and npx skills. After the closing " +
			"---, it makes Gemini CLI drop the instructions. Some parsers also refuse quoted text that wraps " +
			"without indentation, or a name that reads as a date.",
		Bad:  lint.ExampleFile("--- \n"+lint.ExampleFrontmatter+"---\n\n"+lint.ExampleBody).Using("--host", "gemini"),
		Good: validExample().Using("--host", "gemini"),
		Check: fixHarms(func(_ *lint.Pass, h *harm) *diag.Fix {
			if h.Fault == hosts.BlankAfterOpen || h.Fault == hosts.BlankAfterClose {
				return diag.Replace(h.Span, "")
			}
			return nil
		}, hosts.BlankAfterOpen, hosts.BlankAfterClose, hosts.UnindentedQuote, hosts.Date, hosts.ControlCharacter),
	}
}

func angleBrackets() *lint.Rule {
	describe := func(text string) lint.Example {
		return lint.ExampleWithFrontmatter("name: sales-report\ndescription: "+text+"\n").Using("--host", "claude-ai")
	}
	return &lint.Rule{
		Name:    "angle-brackets",
		Summary: "the description holds something shaped like an XML tag",
		Why: "claude.ai refuses the upload, and VS Code deletes the tag from the description. Any other angle " +
			"bracket is a warning, since only claude.ai's packaging script refuses it.",
		Bad:  describe("Totals the sales of <region>."),
		Good: describe("Totals the sales of a region."),
		Check: func(p *lint.Pass) {
			found := harms(p, hosts.AngleBrackets)
			for _, h := range found {
				p.Report(h.issue())
			}
			if !isTarget(p, hosts.ClaudeAI) || p.Unit.Fields() == nil || len(found) > 0 {
				return
			}
			for _, outcome := range judge(p, hosts.Named([]string{hosts.ClaudeAI})[0]) {
				if outcome.Fault == hosts.AngleBrackets {
					p.Report((&harm{Outcome: outcome, titles: []string{"claude.ai"}}).issue())
				}
			}
		},
	}
}

func refusedName() *lint.Rule {
	return &lint.Rule{
		Name:    "refused-name",
		Summary: "the host refuses a name that the specification allows",
		Why: `claude.ai reserves "claude" and "anthropic". Both it and Copilot CLI take only ASCII names, and npx ` +
			`skills installs a name with no ASCII in it as "unnamed-skill".`,
		Bad:        named("claude-sales").Using("--host", "claude-ai"),
		Good:       validExample().Using("--host", "claude-ai"),
		SilencedBy: []lint.Silencer{lint.Anywhere("invalid-name")},
		Check:      reportHarms(hosts.VendorInName, hosts.NameOutsideSpec, hosts.NameLength),
	}
}

func argumentHintNotText() *lint.Rule {
	return &lint.Rule{
		Name:    "argument-hint-not-text",
		Summary: "brackets make argument-hint a list",
		Why:     "Claude Code takes it, and Copilot CLI skips the skill.",
		Bad:     withKeys("argument-hint: [region]\n").Using("--host", "copilot"),
		Good:    withKeys("argument-hint: \"[region]\"\n").Using("--host", "copilot"),
		Check: fixHarms(func(p *lint.Pass, _ *harm) *diag.Fix {
			hint, source := p.Unit.Fields().Field("argument-hint"), p.Unit.Main.Text()
			// A list of several lines, or of quoted items, was meant as a list.
			if hint.Value.Style != frontmatter.Flow || strings.Contains(source.Slice(hint.Value.Span), "\n") ||
				slices.ContainsFunc(hint.Value.Items, func(item frontmatter.Value) bool {
					return item.Style == frontmatter.Quoted
				}) {
				return nil
			}
			return hint.Entry().Quote(source.Text)
		}, hosts.HintNotText),
	}
}

func overHostLimit() *lint.Rule {
	return &lint.Rule{
		Name:    "over-host-limit",
		Summary: "the description or SKILL.md is over a limit of this host",
		Why: "Claude Code cuts the description and when_to_use at 1,536 characters together. VS Code and Copilot CLI " +
			"count an emoji twice. OpenClaw skips a SKILL.md of more than 256,000 bytes, and Codex cuts one at 8,000 " +
			"bytes in a plugin with an Agent Plugins manifest. A host's limit holds even where the configuration " +
			"has raised the limit of description-too-long.",
		Bad: withKeys("when_to_use: >-\n"+
			strings.Repeat("  Use it for totals by region, product and quarter, with charts and notes too.\n", 20)).
			Using("--host", hosts.ClaudeCode),
		Good:       withKeys("when_to_use: Use it for totals by region.\n").Using("--host", hosts.ClaudeCode),
		SilencedBy: []lint.Silencer{lint.AtSamePlace("description-too-long"), lint.AtSamePlace("compatibility-too-long")},
		Check: reportHarms(hosts.DescriptionLength, hosts.DescriptionUnits, hosts.ListingLength,
			hosts.CompatibilityLength, hosts.FileSize),
	}
}

func refusedUpload() *lint.Rule {
	template := named("template").Files["template/"+unit.SkillFile]
	return &lint.Rule{
		Name:    "refused-upload",
		Summary: "an upload would refuse the skill's files for their number, size or layout",
		Why: "claude.ai takes a zip with one top folder, exactly one SKILL.md, up to 200 files and up to 30 MB. " +
			"One user reports that it also refuses file names that are not ASCII, so those are a warning.",
		Bad:  validExample().With("template/SKILL.md", template).Using("--host", "claude-ai"),
		Good: validExample().With("template/SKILL.template.md", template).Using("--host", "claude-ai"),
		Check: reportHarms(hosts.FileCount, hosts.TotalSize, hosts.SkillFileCount, hosts.NoTopFolder,
			hosts.NonASCIIFileName),
	}
}
