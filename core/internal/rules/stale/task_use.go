package stale

import (
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/command"
	"github.com/skillvet/skillvet/core/internal/resolve"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// taskUse is a command that asks for a task, with the manifests that would be asked.
type taskUse struct {
	command.Task
	command *command.Command
	runner  *resolve.Runner
	// nearest is the FS path of the manifest in or above the folder where the command runs, or "".
	nearest string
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
