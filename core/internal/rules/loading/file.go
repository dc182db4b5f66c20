package loading

import (
	"errors"
	"path"
	"strings"

	"github.com/skillvet/skillvet/core/internal/claim"
	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/lint"
	"github.com/skillvet/skillvet/core/internal/rules/plugins"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

func isLimit(err error) bool {
	_, is := errors.AsType[diag.LimitError](err)
	return is
}

type unreadableSkillOptions struct {
	Access   bool `toml:"access" doc:"report what cannot be opened or read"`
	Encoding bool `toml:"encoding" doc:"report what holds NUL or a bare CR, or is not UTF-8"`
}

func unreadableSkill() *lint.Rule {
	return &lint.Rule{
		Name:    "unreadable-skill",
		Summary: "SKILL.md cannot be read, is a dangling symlink, or is not UTF-8 text",
		Why: "Hosts skip such a skill without a message. A folder, an archive or an archive entry that cannot be " +
			"read is reported too, and so, as a warning, is any other Markdown file of the skill. " +
			"An agent, a command or an instruction file that cannot be read is a warning too, " +
			"and so is Markdown with a line that ends in a bare CR.",
		Bad:     lint.ExampleWithText("\x00"),
		Good:    validExample(),
		Options: unreadableSkillOptions{Access: true, Encoding: true},
		Kinds:   []unit.Kind{unit.Skill, unit.Agent, unit.Command, unit.Instructions},
		CheckFile: func(p *lint.Pass, file *unit.File) {
			// A link that leaves the repository is escaping-link's to report.
			isSkillFile := p.Unit.Kind == unit.Skill && file == p.Unit.Main
			if !isSkillFile && (!file.IsMarkdown() || file.Target.Kind == tree.Outside ||
				strings.HasPrefix(path.Base(file.Name), "._")) {
				return
			}
			if _, err := file.Source(); err != nil && !isLimit(err) {
				issue := lint.Issue{Claim: file.Name, Message: path.Base(file.Name) + " " + err.Error()}
				options, misencoded := lint.Options[unreadableSkillOptions](p), strings.Contains(err.Error(), "UTF-8")
				switch {
				case misencoded && !options.Encoding, !misencoded && !options.Access:
					return
				case misencoded:
					issue.Suggestion = "save it as UTF-8"
				case file.IsLink && file.Target.Kind == tree.Missing:
					issue.Suggestion = "point the link at the file's new place, or delete it"
				}
				if !isSkillFile {
					issue.AtMost = diag.Warning
				}
				p.Report(issue)
			} else if err == nil && lint.Options[unreadableSkillOptions](p).Encoding {
				checkBareCR(p, file)
			}
		},
		Collect: func(c *lint.Collection) {
			for _, stray := range c.Strays {
				if stray.Kind == unit.Unreadable && !isLimit(stray.Err) && lint.Options[unreadableSkillOptions](c).Access {
					c.ReportStray(stray, unreadableStray(stray))
				}
			}
		},
	}
}

// checkBareCR reports the first carriage return that hides part of a file from the parsers, which do
// not end a line there.
func checkBareCR(p *lint.Pass, file *unit.File) {
	report := func(at int, hidden string) {
		p.Report(lint.Issue{
			Span: diag.Span{Start: at, End: at + 1}, Claim: file.Name, AtMost: diag.Warning,
			Message:    "a line ends in a bare CR, so " + hidden + " may go unchecked",
			Suggestion: "save the file with LF line endings",
		})
	}
	text := file.Text().Text
	if file == p.Unit.Main && strings.HasPrefix(text, "---\r") {
		if p.Unit.Kind != unit.Skill { // For a skill, missing-frontmatter says so.
			report(len("---"), "the frontmatter")
		}
		return
	}
	if !strings.Contains(text, "\r") || file.Markdown() == nil {
		return
	}
	start := file.Frontmatter().BodyStart
	for line := range strings.Lines(text[start:]) {
		// A CR before an LF joins no lines. One in code, as in a pasted progress bar, can hide only a fence.
		at := strings.IndexByte(strings.TrimRight(line, "\r\n"), '\r')
		hasFence := strings.Contains(line, "```") || strings.Contains(line, "~~~")
		if at >= 0 && (hasFence || !file.Markdown().InCodeBlock(start+at)) {
			report(start+at, "the fences and headings after it")
			return
		}
		start += len(line)
	}
}

type missingSkillFileOptions struct {
	EveryFolder bool `toml:"every_folder" doc:"report each visible folder just below a checked path that has no skill"`
}

func missingSkillFile() *lint.Rule {
	return &lint.Rule{
		Name:    "missing-skill-file",
		Summary: "SKILL.md is spelt in another case, or something in a host's skills folder has none",
		Why: "On Linux, hosts look for exactly SKILL.md. A folder or a loose Markdown file in a host's skills " +
			"folder with no SKILL.md at any depth is never loaded, and is reported as a warning. A folder of " +
			"files that other skills use, or one whose name starts with an underscore, is left alone.",
		Bad: lint.Example{
			Files: map[string]string{lint.ExampleDir + "skill.md": validExample().Files[lint.ExampleDir+unit.SkillFile]},
		},
		Good:    validExample(),
		Options: missingSkillFileOptions{},
		Check: func(p *lint.Pass) {
			if name := p.Unit.MainName; name != unit.SkillFile {
				p.Report(lint.Issue{
					Claim: name, Expected: unit.SkillFile,
					Message:    "hosts look for SKILL.md, and this file is spelt " + diag.Quote(name),
					Suggestion: "rename it to SKILL.md",
				})
			}
		},
		Collect: func(c *lint.Collection) {
			everyFolder := lint.Options[missingSkillFileOptions](c).EveryFolder
			for _, stray := range c.Strays {
				name := path.Base(stray.Path)
				issue := lint.Issue{Claim: name, Message: "folder " + diag.Quote(name) + " has no SKILL.md"}
				if !everyFolder {
					issue.AtMost = diag.Warning
				}
				switch {
				case stray.Kind == unit.LooseSkill:
					issue.Message = diag.Quote(name) + " looks like a skill, but hosts load only folders that hold a SKILL.md"
					issue.Suggestion = "move it to " + strings.TrimSuffix(name, path.Ext(name)) + "/SKILL.md"
				case stray.Kind == unit.Unreadable, stray.Kind == unit.NonSkillFolder && !everyFolder,
					!everyFolder && supportsSkills(stray):
					continue
				default:
					issue.Suggestion = adviceForFolder(stray)
				}
				c.ReportStray(stray, issue)
			}
		},
	}
}

func byteOrderMark() *lint.Rule {
	return &lint.Rule{
		Name:    "byte-order-mark",
		Summary: "SKILL.md starts with a byte-order mark",
		Why: "Codex and Gemini CLI then see no frontmatter and skip the skill. Everything else is checked as " +
			"if the mark were absent.",
		Bad:  lint.ExampleFile(diag.BOM + validExample().Files[lint.ExampleDir+unit.SkillFile]),
		Good: validExample(),
		Check: func(p *lint.Pass) {
			if source, err := p.Unit.Main.Source(); err == nil && source.HasBOM() {
				p.Report(lint.Issue{
					Message:    "file starts with a byte-order mark, so several hosts skip the skill",
					Suggestion: "save it as UTF-8 without a BOM",
					Fix:        &diag.Fix{DropBOM: true},
				})
			}
		},
	}
}

// LimitExceeded is the rule that says what was left unchecked.
func LimitExceeded() *lint.Rule {
	return &lint.Rule{
		Name:    lint.LimitRule,
		Summary: "a file or an archive is past one of skillvet's limits, and was not fully checked",
		Why: "The limits are far above real use, and keep a hostile file from taking unbounded time or memory. " +
			"For a file that no host loads by itself, this is a warning.",
		Bad:   lint.ExampleWithText("\n" + strings.Repeat(">", 101) + " Deep.\n"),
		Good:  lint.ExampleWithText("\n> Shallow.\n"),
		Kinds: append([]unit.Kind{unit.Document}, unit.Loaded...),
		Check: plugins.CheckLimits,
		// It reports the limits that the other rules' reading ran into.
		AfterFile: func(p *lint.Pass, file *unit.File) {
			errs, atMost := []error{file.Err()}, diag.Warning
			if p.Unit.Kind != unit.Document && file == p.Unit.Main {
				atMost = diag.Error
				if front := file.Frontmatter(); front != nil && file.IsMarkdown() {
					errs = append(errs, front.Limit, claim.Limit(p.Unit))
				}
			}
			for _, err := range errs {
				if isLimit(err) && !plugins.IsPastLimit(p, file) {
					p.Report(lint.Issue{Message: err.Error(), AtMost: atMost})
				}
			}
		},
		Collect: func(c *lint.Collection) {
			for _, stray := range c.Strays {
				if isLimit(stray.Err) {
					c.ReportStray(stray, lint.Issue{Message: stray.Err.Error()})
				}
			}
		},
	}
}
