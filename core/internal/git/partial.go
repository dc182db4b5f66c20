package git

import (
	"path"
	"slices"
)

// requireAbsent fails if one of some files, which git called missing, is listed in its folder all
// the same. In a partial clone a recent git gives the same answer for a file that is not in a commit
// and for one that was never downloaded.
func (r *Repo) requireAbsent(files []Place) error {
	specs := make([]string, len(files))
	for i, file := range files {
		specs[i] = FileAt(file.Commit, path.Dir(file.Path))
	}
	folders, err := r.describe(specs)
	if err != nil {
		return err
	}
	for i, folder := range folders {
		if folder.kind != "tree" {
			continue
		}
		contents, err := r.read([]string{folder.id})
		if err != nil {
			return err
		}
		entries, err := parseTree(folder.id, contents[folder.id])
		if err != nil {
			return err
		}
		if slices.ContainsFunc(entries, func(e treeEntry) bool {
			return e.name == path.Base(files[i].Path) && e.mode != modeSubmodule
		}) {
			return ErrMissingObjects
		}
	}
	return nil
}
