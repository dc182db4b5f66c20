package stale

import (
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/claim"
	"github.com/skillvet/skillvet/core/internal/history"
	"github.com/skillvet/skillvet/core/internal/lint"
	"github.com/skillvet/skillvet/core/internal/prose"
	"github.com/skillvet/skillvet/core/internal/resolve"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

func stalePath() *lint.Rule {
	const text, table = "\nThe regions are in `regions.csv`.\n", "region,manager\nEurope,Ada\n"
	good := lint.ExampleWithText(text).With("data/regions.csv", table)
	bad := lint.ExampleWithText(text).With("data/areas.csv", table)
	bad.Committed = good.Files
	return &lint.Rule{
		Name:    "stale-path",
		Summary: "the text names a file or folder that a change removed or renamed",
		Why: "The agent is sent to something that is gone. Git's history is the evidence, so this works for " +
			"bare names, for paths into the project and in any language. It is an error if the change under " +
			"review broke the path, and a warning if an older commit did. --fix follows a rename. Where " +
			"broken-link or referenced-file reports the path, that finding gains the evidence instead.",
		Bad: bad, Good: good,
		Kinds: withText, OncePerClaim: true,
		CheckFile: func(p *lint.Pass, file *unit.File) {
			if !isFollowed(p, file) {
				return
			}
			// Until some claim has failed and history is read, only a parse can tell whether to read it.
			repository, known := p.Plan.History.Known(p.Unit.Tree, p.Unit.Repo)
			if known && !repository.MayNameLostPath(file.Text().Text) {
				return
			}
			for _, m := range resolve.Mentions(p.Unit, file) {
				if m.Target.Kind == tree.Missing {
					askAboutPath(p, file, m)
				} else if strings.HasPrefix(m.Text, ".") && strings.Contains(m.Text, "/skills/") && !m.IsLink {
					askAboutOwnPlace(p, file, m)
				}
			}
			if p.Unit.Kind == unit.Instructions {
				askAboutIncludes(p, file)
			}
		},
		Collect: gradeDeferred("broken-link", "referenced-file", "broken-include", "hardcoded-install-path"),
	}
}

func askAboutPath(p *lint.Pass, file *unit.File, m *claim.Mention) {
	candidates := m.Candidates()
	if len(candidates) == 0 || strings.EqualFold(m.Path, unit.SkillFile) || historyOf(p) == nil {
		return
	}
	paths, isInferred := meanings(p, m, candidates)
	question := ask(p, file, m.Span, history.Claim{Paths: paths})
	if question == nil || m.IsIgnored() {
		return
	}
	text := file.Text().Text
	c := pathClaim{
		unit: p.Unit.Location, text: strings.Clone(m.Text), name: strings.Clone(strings.TrimPrefix(m.Path, "./")),
		folder: tree.Parent(file.Target.Path), isLink: m.IsLink,
		nearby: strings.Clone(text[max(m.Span.Start-prose.Reach, 0):min(m.Span.End+prose.Reach, len(text))]),
		doubt:  doubtAbout(p.Unit, file, m),
	}
	if isInferred {
		c.doubt = mayMeanAnother
	}
	p.Defer(lint.Issue{Span: m.Span, Claim: m.Text}, pending{question, c.grade})
}

// askAboutOwnPlace asks about a path such as ".claude/skills/NAME/a.py". It resolves as a place where
// the skill may be installed, but a project's own skill has only the place where it is.
func askAboutOwnPlace(p *lint.Pass, file *unit.File, m *claim.Mention) {
	u, name := p.Unit.Location, path.Join(p.Unit.Repo, m.Text)
	if !m.Exists() || strings.HasPrefix(m.Text, "../") || !resolve.IsProjects(u) || resolve.Exists(u.Tree, u.Repo, name) {
		return
	}
	if question := ask(p, file, m.Span, history.Claim{Paths: []string{name}}); question != nil {
		text := strings.Clone(m.Text)
		c := pathClaim{
			unit: u, text: text, name: strings.TrimPrefix(text, "./"), folder: u.Repo, doubt: doubtAbout(p.Unit, file, m),
		}
		p.Defer(lint.Issue{Span: m.Span, Claim: text}, pending{question, c.grade})
	}
}

// askAboutIncludes asks about an instruction file's "@path" imports, which resolve as links do.
func askAboutIncludes(p *lint.Pass, file *unit.File) {
	for _, include := range resolve.Includes(file) {
		if !include.IsMissing(file.Spot) || !include.IsPlainlyFile && !strings.Contains(include.Text, "/") {
			continue
		}
		if question := ask(p, file, include.Span, history.Claim{Paths: include.Candidates}); question != nil {
			text := strings.Clone(include.Text)
			c := pathClaim{
				unit: p.Unit.Location, text: text, name: strings.TrimPrefix(text, "./"),
				folder: tree.Parent(file.Path), isLink: true,
			}
			p.Defer(lint.Issue{Span: include.Span, Claim: text}, pending{question, c.grade})
		}
	}
}

// meanings returns the paths that a mention may have stood for. Those are its candidates, unless it
// is a bare name or none of them is a path that git has lost. Then they are the lost paths that end as
// it does, in the unit's folder or, for a project's own unit, anywhere; and one that is still there
// makes it hold. isInferred tells that the text gives no sign of the folder that they start in.
func meanings(p *lint.Pass, m *claim.Mention, candidates []string) (paths []string, isInferred bool) {
	u, name := p.Unit.Location, path.Clean(m.Path)
	isOwn := func(name string) bool { return owns(u, name) }
	isOnePart := !strings.Contains(name, "/")
	hasVariable := !strings.HasSuffix("./"+m.Path, m.Text)
	if !m.IsLink && !hasVariable && !strings.HasPrefix(name, "../") &&
		(resolve.IsInstalled(u) || isOnePart && !resolve.IsProjects(u)) {
		// Any project may have such a file, and the text was not written for this one.
		candidates = slices.DeleteFunc(candidates, func(candidate string) bool { return !isOwn(candidate) })
	}
	if m.IsLink || m.Text != m.Path {
		return candidates, false
	}
	gone, present := historyOf(p).Named(path.Base(name))
	endsOtherwise := func(known string) bool { return !strings.HasSuffix(known, "/"+name) }
	gone, present = slices.DeleteFunc(gone, endsOtherwise), slices.DeleteFunc(present, endsOtherwise)
	isDirect := slices.ContainsFunc(candidates, func(candidate string) bool { return slices.Contains(gone, candidate) })
	switch {
	case !isOnePart && (isDirect || len(gone) == 0):
		return candidates, false
	case slices.ContainsFunc(present, isOwn):
		return nil, false
	case slices.ContainsFunc(gone, isOwn):
		return slices.DeleteFunc(gone, func(name string) bool { return !isOwn(name) }), false
	case len(present) > 0 || !resolve.IsProjects(u):
		return nil, false
	}
	return gone, !isDirect
}

// doubtAbout reads the text around a mention for signs that it promises no file.
func doubtAbout(u *unit.Unit, file *unit.File, m *claim.Mention) doubt {
	doc := file.Markdown()
	switch block := doc.BlockAt(m.Span.Start); {
	case m.InSample() || file != u.Main && u.Kind == unit.Skill && isWorkingNote(file):
		return mayMeanAnother
	case m.IsLink || block < 0:
		return noDoubt
	case isInDatedRow(file, m.Span) || isInRowOfRemovals(file, m.Span) ||
		file != u.Main && hasDate(resolve.Page(u, file).Heading(block)) ||
		!strings.Contains(strings.Trim(m.Text, "/"), "/") && !hasExtension(m.Text):
		return mayMeanAnother
	case isShownCode(&doc.Blocks[block], lineAround(file, m.Span)) ||
		isExampleSection(resolve.Page(u, file).Heading(block)):
		return mayBeSample
	case m.IsOutput() || isWrittenByUnit(u, m):
		return mayBeMade
	case m.IsForbidden() || m.IsOptional() || m.IsExample():
		return mayBeAbsent
	case file != u.Main && holdsSamples(file.Name):
		return mayBeSample
	}
	return noDoubt
}

func hasExtension(name string) bool { return path.Ext(strings.TrimPrefix(name, ".")) != "" }

// isWrittenByUnit reports whether a unit has a file of a mention's name made: it names one as an
// output anywhere in its text, or ships a blank for it.
func isWrittenByUnit(u *unit.Unit, m *claim.Mention) bool {
	type writtenKey struct{}
	return unit.Memo(u, writtenKey{}, func() map[string]bool {
		written := map[string]bool{}
		for _, file := range u.Files() {
			for _, mark := range []string{".template", ".example", ".sample"} {
				if base := path.Base(file.Path); strings.Contains(base, mark) {
					written[strings.Replace(base, mark, "", 1)] = true
				}
			}
			u.With(file, func() {
				for _, other := range claim.In(u, file) {
					if other.Target.Kind == tree.Missing && other.IsOutput() {
						written[strings.Clone(path.Base(other.Path))] = true
					}
				}
			})
		}
		return written
	})[path.Base(m.Path)]
}
