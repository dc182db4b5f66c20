package stale

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/command"
	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/history"
	"github.com/skillvet/skillvet/core/internal/lint"
	"github.com/skillvet/skillvet/core/internal/near"
	"github.com/skillvet/skillvet/core/internal/resolve"
	"github.com/skillvet/skillvet/core/internal/tree"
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
		Why: "The agent runs the command, gets an error and improvises. A project's own skills and instructions " +
			"are held to its manifests, as a warning. It is an error if the change under review took the task " +
			"away, and --fix follows a rename.",
		Bad: example("test"), Good: example("check"),
		Kinds: withText, OncePerClaim: true,
		CheckFile: func(p *lint.Pass, file *unit.File) {
			if isFollowed(p, file) {
				checkTasks(p, file)
			}
		},
		Collect: settle(),
	}
}

// taskUse is a command that asks for a task, with the manifests that would be asked.
type taskUse struct {
	command.Task
	command *command.Command
	runner  *resolve.Runner
	// nearest is the FS path of the manifest in or above the folder where the command runs, or "".
	nearest string
}

func checkTasks(p *lint.Pass, file *unit.File) {
	u := p.Unit
	var failing []taskUse
	held, failed := map[string]bool{}, map[string]bool{}
	for _, c := range commandsIn(file, "npm ", "yarn ", "bun ", "make ", "just ") {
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

// isPlain reports whether a word can only be the name of a task.
func (t taskUse) isPlain() bool {
	return !t.Dynamic && !strings.ContainsAny(t.Text, "/.*[]{}<>|,…") && t.Text[0] != '-' &&
		(!t.MayBeProgram || t.command.Operand(0) == "run" || !resolve.IsPackageCommand(t.Text))
}

// findManifest looks in the unit's own folder, then from where the command runs up to the root. It
// reports false if the command runs outside the repository, or in a project that is not the unit's.
func (t taskUse) findManifest(u *unit.Unit, file *unit.File) (string, bool) {
	folders := resolve.FoldersUp(u.Repo, tree.Parent(file.Path))
	if resolve.IsInstalled(u.Location) {
		folders = resolve.FoldersUp(u.Dir, tree.Parent(file.Path))
	}
	if t.Elsewhere {
		return "", resolve.IsProjects(u.Location)
	}
	if cd := t.command.Folder; cd != "" {
		i := slices.IndexFunc(folders, func(from string) bool {
			return !path.IsAbs(cd) && u.Tree.Resolve(u.Repo, from, cd).Kind == tree.Dir
		})
		if i < 0 {
			return "", false
		}
		folders = resolve.FoldersUp(u.Repo, u.Tree.Resolve(u.Repo, folders[i], cd).Path)
	}
	nearest := ""
	for _, folder := range folders {
		manifest := t.runner.In(u.Tree, u.Repo, folder)
		if manifest != "" && (nearest == "" || t.isIn(u, manifest)) {
			nearest = manifest
		}
	}
	return nearest, nearest != "" || resolve.IsProjects(u.Location)
}

func (t taskUse) isIn(u *unit.Unit, name string) bool {
	manifest := t.runner.Manifest(u.Tree, u.Repo, name)
	if _, defined := manifest.Tasks[t.Text]; defined {
		return true
	}
	if t.Runner == "make" {
		// Make needs no rule for a file that exists, and has its own for a program in C.
		return slices.ContainsFunc([]string{"", ".c", ".cc", ".cpp"}, func(ending string) bool {
			return u.Tree.Resolve(u.Repo, tree.Parent(name), t.Text+ending).Kind == tree.File
		})
	}
	return t.MayBeProgram && slices.ContainsFunc(manifest.Dependencies, func(dependency string) bool {
		return slices.Contains(strings.Split(strings.TrimPrefix(dependency, "@"), "/"), t.Text)
	})
}

// maxManifests bounds the manifests of one runner that are read in a repository.
const maxManifests = 500

func (t taskUse) manifests(u *unit.Unit) []string {
	all := resolve.Named(u.Tree, u.Repo, t.runner.Files...)
	return all[:min(len(all), maxManifests)]
}

// isElsewhere reports whether any manifest in the repository has the task. The text may take a
// folder for granted.
func (t taskUse) isElsewhere(u *unit.Unit) bool {
	type taskKey struct {
		runner, name string
		mayBeProgram bool
	}
	return unit.Memo(u, taskKey{t.Runner, t.Text, t.MayBeProgram}, func() bool {
		return slices.ContainsFunc(t.manifests(u), func(manifest string) bool { return t.isIn(u, manifest) })
	})
}

func deferTask(p *lint.Pass, file *unit.File, use taskUse, isAboutOthers bool) {
	u, source := p.Unit, file.Text()
	isElsewhere, paths := use.isElsewhere(u), []string{use.nearest}
	switch {
	case !isElsewhere && resolve.IsProjects(u.Location):
		paths = use.manifests(u)
	case use.nearest == "":
		return
	}
	context := resolve.Page(u, file).Around(use.Span)
	if source.Slice(use.Span) != use.Text || use.command.MayFail || context.IsForbidden() {
		return
	}
	name, read := strings.Clone(use.Text), use.runner.Read
	if past(p) != nil && resolve.IsProjects(u.Location) {
		for _, file := range use.runner.Files {
			gone, _ := past(p).Named(file)
			paths = append(paths, slices.DeleteFunc(gone, func(string) bool { return isElsewhere })...)
		}
	}
	question := ask(p, file, use.Span, history.Claim{
		Paths: paths, Name: name, Defines: func(text string) map[string]string { return read(text).Tasks },
	})

	issue := lint.Issue{
		Span: use.Span, Claim: name, AtMost: diag.Warning, Suggestion: "correct the command, or define the " + use.runner.Noun,
	}
	location, noun := u.Location, use.runner.Noun
	isOurs := resolve.IsProjects(location) || owns(location, use.nearest)
	isHedged := isIllustration(context) || context.IsConditional() || isProposal(context)
	isOpen, lacks := false, false
	isShorthand := use.Runner == "npm" && use.command.Operand(0) == name
	if use.nearest != "" {
		manifest := use.runner.Manifest(u.Tree, u.Repo, use.nearest)
		isOpen = manifest.Open
		lacks = resolve.IsProjects(location) && !isOpen && !isElsewhere && !isHedged && !isAboutOthers && !use.MayBeProgram &&
			use.command.Setting != command.InPlainFence && !isInListForAnyProject(file, use.Span) &&
			(file == u.Main || u.Dir != u.Repo)
		issue.Message = shown(location, use.nearest) + " has no " + noun + " " + diag.Quote(name)
		issue.Reason = "no " + path.Base(use.nearest) + " in the repository defines it"
		if nearest := near.Word(name, slices.Sorted(maps.Keys(manifest.Tasks))); nearest != "" {
			issue.Expected, issue.Suggestion = nearest, "did you mean "+nearest+"?"
		}
	}
	if question == nil && !lacks {
		return
	}
	p.Defer(issue, pending{question, func(broke *history.Break, issue *lint.Issue) bool {
		if broke == nil {
			return lacks
		}
		isRenamed := broke.RenamedTo != ""
		isSure := isRenamed || isOurs && !isElsewhere && !isOpen && !isHedged
		if !lacks && (broke.Age != history.SameLine && !isRenamed || !isSure && (!broke.UnderReview || isOpen)) {
			return false
		}
		issue.Reason = happened(broke, broke.RenamedTo)
		issue.Message = shown(location, broke.Path) + " has no " + noun + " " + diag.Quote(name) + "; it was " + issue.Reason
		if isSure {
			issue.AtMost = severityOf(broke)
		}
		if isRenamed && resolve.IsPlainName(strings.ReplaceAll(strings.ToLower(broke.RenamedTo), ":", "-")) {
			// "npm test" is short for "npm run test", which no other script can be.
			offer(issue, broke.RenamedTo, broke.Age != history.Newer && !isShorthand)
		}
		return true
	}})
}
