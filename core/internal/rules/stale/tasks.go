package stale

import (
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/command"
	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/history"
	"github.com/skillvet/skillvet/core/internal/lint"
	"github.com/skillvet/skillvet/core/internal/literal"
	"github.com/skillvet/skillvet/core/internal/resolve"
	"github.com/skillvet/skillvet/core/internal/unit"
)

func unknownTask() *lint.Rule {
	example := func(target string) lint.Example {
		return lint.Example{Files: map[string]string{
			"AGENTS.md": "# Working here\n\nRun `make " + target + "` before you commit.\n",
			"Makefile":  "check:\n\tgo test ./...\n",
		}}
	}
	return &lint.Rule{
		Name:    "unknown-task",
		Summary: "the text runs an npm script, a make target or a just recipe that is not defined",
		Why: "The agent runs the command, gets an error and improvises. In a project's own skills and " +
			"instructions, a task that no manifest has is a warning. It is an error if the change under review " +
			"took the task away, and --fix follows a rename.",
		Bad: example("test"), Good: example("check"),
		Kinds: withText, OncePerClaim: true,
		CheckFile: func(p *lint.Pass, file *unit.File) {
			if isFollowed(p, file) {
				checkTasks(p, file)
			}
		},
		Collect: gradeDeferred(),
	}
}

func checkTasks(p *lint.Pass, file *unit.File) {
	u := p.Unit
	// Only history can show that a skill for any project meant a task of this repository.
	if lacksHistory(p) && !resolve.IsProjects(u.Location) {
		return
	}
	programs := programsInReach(u, file)
	if len(programs) == 0 {
		return
	}
	var failing []taskUse
	held, failed := map[string]bool{}, map[string]bool{}
	for _, c := range commandsIn(file, programs...) {
		for _, task := range c.Tasks() {
			use := taskUse{Task: task, command: c, runner: resolve.RunnerOf(task.Runner)}
			if use.runner == nil || !use.isPlain() {
				continue
			}
			var isKnown bool
			if use.nearest, isKnown = use.findManifest(u, file); !isKnown {
				continue
			}
			if use.nearest != "" && use.isIn(u, use.nearest) {
				held[task.Runner+" "+task.Text] = true
				continue
			}
			failing = append(failing, use)
			if use.isElsewhere(u) {
				held[task.Runner+" "+task.Text] = true
			} else if !task.MayBeProgram {
				failed[task.Runner+" "+task.Text] = true
			}
		}
	}
	// A page whose tasks mostly fail is about another project.
	const fewest = 3
	isAboutOthers := len(failed) >= fewest && len(failed) > len(held)
	for _, use := range failing {
		deferTask(p, file, use, isAboutOthers)
	}
}

// runnerWords start the commands that ask for a task, and those that change the folder.
var runnerWords = literal.NewSet("npm ", "yarn ", "bun ", "make ", "just ", "cd ", "pushd ")

// programsInReach returns the runners that a file names, each with a space, but for those that can
// find no manifest from there. Most pages are left with none, and need no parsing.
func programsInReach(u *unit.Unit, file *unit.File) []string {
	var programs []string
	reachesAny := resolve.IsProjects(u.Location)
	for _, word := range runnerWords.Found(file.Text().Text) {
		if word == "cd " || word == "pushd " {
			reachesAny = true
		} else {
			programs = append(programs, word)
		}
	}
	return slices.DeleteFunc(programs, func(program string) bool {
		return !reachesAny && !resolve.IsAbove(file.Spot, resolve.RunnerOf(strings.TrimSpace(program)).Files...)
	})
}

// taskClaim is what is kept of a failing task until history has been searched.
type taskClaim struct {
	unit       *unit.Location
	name, noun string
	// isLacking tells that the finding stands without history.
	isLacking bool
	// isOpen tells that the manifest may get the task from a file that was not read.
	isOpen bool
	// isSure tells that the text can mean no other manifest, and gives the command as one to run.
	isSure bool
	// isShorthand marks "npm test", where no other script's name can stand without "run".
	isShorthand bool
}

func deferTask(p *lint.Pass, file *unit.File, use taskUse, isAboutOthers bool) {
	u, context := p.Unit, resolve.Page(p.Unit, file).Around(use.Span)
	isProjects, isElsewhere := resolve.IsProjects(u.Location), use.isElsewhere(u)
	if use.nearest == "" && isElsewhere || file.Text().Slice(use.Span) != use.Text || use.command.MayFail ||
		context.IsForbidden() {
		return
	}
	c := taskClaim{
		unit: u.Location, name: strings.Clone(use.Text), noun: use.runner.Noun,
		isShorthand: use.Runner == "npm" && use.command.Operand(0) == use.Text,
	}
	issue := lint.Issue{
		Span: use.Span, Claim: c.name, AtMost: diag.Warning, Suggestion: "correct the command, or define the " + c.noun,
	}
	if use.nearest != "" {
		manifest := use.runner.Manifest(u.Tree, u.Repo, use.nearest)
		c.isOpen = manifest.Open
		issue.Message, issue.Reason = c.lackedBy(use.nearest), "no "+path.Base(use.nearest)+" in the repository defines it"
		if nearest := nearestKey(u, c.name, manifest.Tasks); nearest != "" {
			issue.Expected, issue.Suggestion = nearest, "did you mean "+nearest+"?"
		}
	}
	isHedged := isIllustration(context) || context.IsConditional() || isProposal(context) ||
		isInListForAnyProject(file, use.Span)
	c.isSure = (isProjects || owns(u.Location, use.nearest)) && !isElsewhere && !c.isOpen && !isHedged
	c.isLacking = c.isSure && isProjects && use.nearest != "" && !isAboutOthers && !use.MayBeProgram &&
		use.command.Setting != command.InPlainFence

	paths, read := []string{use.nearest}, use.runner.Read
	if isProjects && !isElsewhere {
		paths = use.manifests(u)
		for _, name := range use.runner.Files {
			gone, _ := historyOf(p).Named(name)
			paths = append(paths, gone...)
		}
	}
	question := ask(p, file, use.Span, history.Claim{
		Paths: paths, Name: c.name, Defines: func(text string) map[string]string { return read(text).Tasks },
	})
	if question != nil || c.isLacking {
		p.Defer(issue, pending{question, c.grade})
	}
}

func (c taskClaim) lackedBy(manifest string) string {
	return shown(c.unit, manifest) + " has no " + c.noun + " " + diag.Quote(c.name)
}

func (c taskClaim) grade(broke *history.Break, issue *lint.Issue) bool {
	if broke == nil {
		return c.isLacking
	}
	isRenamed, isSameLine := broke.RenamedTo != "", broke.Age == history.SameLine
	if !c.isLacking && !isRenamed && (!isSameLine || !c.isSure && (!broke.UnderReview || c.isOpen)) {
		return false
	}
	issue.Reason = describeBreak(broke, broke.RenamedTo)
	issue.Message = c.lackedBy(broke.Path) + "; it was " + issue.Reason
	// A skill for any project may say "npm test" of its user's, whatever became of this repository's.
	isMeant := c.isSure || isRenamed && (resolve.IsProjects(c.unit) || owns(c.unit, broke.Path))
	if isMeant {
		issue.AtMost = severityOf(broke)
	}
	if isRenamed && resolve.IsPlainName(strings.ReplaceAll(strings.ToLower(broke.RenamedTo), ":", "-")) {
		suggestText(issue, broke.RenamedTo, isMeant && broke.Age != history.Newer && !c.isShorthand)
	}
	return isMeant || isSameLine && broke.UnderReview
}
