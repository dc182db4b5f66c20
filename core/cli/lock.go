package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"path"

	"github.com/spf13/cobra"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/drift/approval"
	"github.com/skillvet/skillvet/core/internal/drift/lock"
	"github.com/skillvet/skillvet/core/internal/drift/version"
	"github.com/skillvet/skillvet/core/internal/tree"
)

// lockFile is a lock and where it is kept.
type lockFile struct {
	*lock.Lock
	// path is an FS path. The lock is empty unless the file exists.
	path   string
	exists bool
}

func addLockFlag(command *cobra.Command) *string {
	return command.Flags().String("lock", "",
		"use the lock in `FILE` (default: the nearest "+lock.FileName+" from the working directory up)")
}

// openLock reads the lock that --lock names or else the nearest in the repository. A lock below
// the working directory is never read, since it may have come with the skill under review.
func (a *app) openLock(t *tree.Tree, typed string) (*lockFile, error) {
	file := &lockFile{Lock: &lock.Lock{}, path: nearestLock(t, realPath(t, a.Dir))}
	if typed != "" {
		file.path = tree.Join(realPath(t, path.Dir(a.path(typed))), path.Base(a.path(typed)))
	}
	info, err := t.Lstat(file.path)
	if errors.Is(err, fs.ErrNotExist) {
		return file, nil
	}
	if err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a regular file", t.Show(file.path))
	}
	text, err := t.Read(file.path, lock.MaxBytes)
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %s", t.Show(file.path), diag.Cause(err))
	}
	if file.Lock, err = lock.Parse(text); err != nil {
		return nil, fmt.Errorf("%s %w", t.Show(file.path), err)
	}
	file.exists = true
	return file, nil
}

// require fails if the user named a lock that is not there.
func (l *lockFile) require(typed string) error {
	if !l.exists && typed != "" {
		return fmt.Errorf("%s: no such file or folder", typed)
	}
	return nil
}

func nearestLock(t *tree.Tree, workDir string) string {
	for dir := workDir; ; dir = path.Dir(dir) {
		if _, err := t.Lstat(tree.Join(dir, lock.FileName)); err == nil {
			return tree.Join(dir, lock.FileName)
		}
		if _, err := t.Lstat(tree.Join(dir, ".git")); err == nil || dir == "." {
			return tree.Join(workDir, lock.FileName)
		}
	}
}

// pairs matches the skills at or below FS paths with their approved versions.
func (l *lockFile) pairs(reader *version.Reader, t *tree.Tree, paths []string) ([]version.Pair, error) {
	for i := range paths {
		paths[i] = realPath(t, paths[i])
	}
	recorded := approval.Versions(l.Lock, t, path.Dir(l.path))
	survey, err := reader.Survey(t, path.Dir(l.path), append(paths, recorded.OutOfSight(t, paths)...))
	if err != nil {
		return nil, err
	}
	return survey.PairWith(recorded)
}
