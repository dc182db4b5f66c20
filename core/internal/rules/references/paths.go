package references

import (
	"github.com/skillvet/skillvet/core/internal/claim"
	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/lint"
	"github.com/skillvet/skillvet/core/internal/unit"
)

type referencedFileOptions struct {
	Unclear bool `toml:"unclear" doc:"also report paths with no evidence either way, and give all findings one severity"`
	Listed  bool `toml:"listed" doc:"also warn of any file listed under Reference files or References, a bare name too"`
}

func referencedFile() *lint.Rule {
	const text = "\nRun `python scripts/total.py` on the export.\n"
	return &lint.Rule{
		Name:    "referenced-file",
		Summary: "the text presents a file as shipped, and it is not there",
		Why: "The agent is sent to a script or document that was renamed or never added. This is an error " +
			"when the disk shows what was meant, such as the same file in another case or folder, and otherwise " +
			"a warning. Paths in the user's project, outputs, examples and placeholders are not claims.",
		Bad:          lint.ExampleWithText(text).With("scripts/totals.py", "print(0)\n"),
		Good:         lint.ExampleWithText(text).With("scripts/total.py", "print(0)\n"),
		Options:      referencedFileOptions{},
		Kinds:        []unit.Kind{unit.Skill, unit.Agent, unit.Command},
		OncePerClaim: true,
		CheckFile: func(p *lint.Pass, file *unit.File) {
			if file == p.Unit.Main {
				checkMainPaths(p)
				return
			}
			if isChangelogOrLicence(file) {
				return
			}
			for _, m := range claim.Misplaced(p.Unit, file) {
				if verdict := m.Judge(claim.Fact); verdict.Grade == claim.Fact && !m.IsBareName() {
					p.Report(gradeByFile(p.Unit, file, missingPath(m, verdict)))
				}
			}
		},
	}
}

func checkMainPaths(p *lint.Pass) {
	options, least := lint.Options[referencedFileOptions](p), claim.Wording
	if options.Unclear {
		least = claim.Doubt
		for _, link := range claim.Links(p.Unit, p.Unit.Main) {
			if verdict := link.Judge(); verdict.Grade == claim.Doubt {
				issue := missing(link.Span, link.WrittenPath(), verdict)
				issue.Grade = diag.Off
				p.Report(suggest(issue, link.Guess(), "add the file, or remove the link"))
			}
		}
	}
	reported := map[int]bool{}
	for _, m := range claim.Mentions(p.Unit) {
		if verdict := m.Judge(least); verdict.Grade != claim.NoClaim {
			reported[m.Span.Start] = true
			issue := missingPath(m, verdict)
			if options.Unclear {
				issue.Grade = diag.Off // Whoever asks for doubts has chosen not to grade by evidence.
			}
			p.Report(gradeByFile(p.Unit, p.Unit.Main, issue))
		}
	}
	if !options.Listed || p.Unit.Kind != unit.Skill {
		return
	}
	for _, m := range claim.Listed(p.Unit) {
		if !reported[m.Span.Start] {
			verdict := claim.Verdict{Grade: claim.Wording, Reason: "it is listed as a reference file"}
			issue := missingPath(m, verdict)
			issue.AtMost = diag.Warning
			p.Report(issue)
		}
	}
}

// missing words the finding. Only a fact is an error.
func missing(span diag.Span, written string, verdict claim.Verdict) lint.Issue {
	issue := lint.Issue{
		Span: span, Claim: written, Message: diag.Quote(written) + " does not exist", Reason: verdict.Reason,
	}
	if verdict.Grade != claim.Fact {
		issue.Grade = diag.Warning
	}
	return issue
}

func missingPath(m *claim.Mention, verdict claim.Verdict) lint.Issue {
	issue, guess := missing(m.Span, m.Text, verdict), m.Guess()
	if guess.CaseOnly {
		issue.Fix = diag.Replace(m.Span, guess.Path)
	}
	return suggest(issue, guess, "add it to the skill, or correct the text")
}
