package unit

import (
	"path"
	"strings"

	"github.com/skillvet/skillvet/core/internal/literal"
	"github.com/skillvet/skillvet/core/internal/tree"
)

// inGitFolder adds the files of a folder called .git that are the unit's and not git's. Anyone can
// give a folder that name, so all of them count unless it is a repository. Of a repository's, those
// count that SKILL.md names and, in an archive, all that git does not keep for itself.
func (u *Unit) inGitFolder(files []*File, dir string) []*File {
	_, hasHead := u.Tree.Lookup(dir, "HEAD")
	_, hasObjects := u.Tree.Lookup(dir, "objects")
	type namedKey struct{}
	named := Memo(u, namedKey{}, u.namedInPassedOver)
	isRepository := hasHead && hasObjects
	if isRepository && u.Tree.Archive == "" && len(named) == 0 {
		return files
	}
	const history = "objects refs logs modules worktrees lfs"
	const records = "HEAD ORIG_HEAD FETCH_HEAD MERGE_HEAD COMMIT_EDITMSG index config description " +
		"packed-refs shallow exclude index.lock"
	isHistory := func(folder string) bool { return isRepository && literal.InList(history, folder) }
	for _, file := range u.collect(nil, dir, isHistory) {
		isNamed := named[fromPassedOver(file.Name)]
		isRecord := literal.InList(records, path.Base(file.Name)) || path.Ext(file.Name) == ".sample"
		if isNamed && !isRepository || !isRecord && (isNamed || !isRepository || u.Tree.Archive != "") {
			files = append(files, file)
		}
	}
	return files
}

// isGitLink reports whether a file called .git only points to a repository, as in a submodule or a worktree.
func (u *Unit) isGitLink(name string) bool {
	const maxBytes = 4096
	if entry, _ := u.Tree.Lookup(tree.Parent(name), ".git"); !entry.Type.IsRegular() {
		return true
	}
	text, _ := u.Tree.Read(name, maxBytes)
	return strings.HasPrefix(text, "gitdir: ") && !strings.Contains(strings.TrimSpace(text), "\n")
}
