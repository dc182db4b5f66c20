package unit

import (
	"path"

	"github.com/skillvet/skillvet/core/internal/literal"
)

// inGitFolder adds the files of a folder called .git that are the unit's and not git's. Anyone can
// give a folder that name, so all of them count unless it is a repository. Of a repository's, those
// count that SKILL.md names and, in an archive, all that git does not keep for itself.
func (u *Unit) inGitFolder(files []*File, dir string) []*File {
	_, hasHead := u.Tree.Lookup(dir, "HEAD")
	_, hasObjects := u.Tree.Lookup(dir, "objects")
	if !hasHead || !hasObjects {
		return u.collect(files, dir, func(string) bool { return false })
	}
	type namedKey struct{}
	named := Memo(u, namedKey{}, u.namedInPassedOver)
	if u.Tree.Archive == "" && len(named) == 0 {
		return files
	}
	const history = "objects refs logs modules worktrees lfs"
	const records = "HEAD ORIG_HEAD FETCH_HEAD MERGE_HEAD COMMIT_EDITMSG index config description " +
		"packed-refs shallow exclude index.lock"
	for _, file := range u.collect(nil, dir, func(folder string) bool { return literal.InList(history, folder) }) {
		isGits := literal.InList(records, path.Base(file.Name)) || path.Ext(file.Name) == ".sample"
		if !isGits && (u.Tree.Archive != "" || named[fromPassedOver(file.Name)]) {
			files = append(files, file)
		}
	}
	return files
}
