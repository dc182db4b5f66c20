package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"

	"github.com/spf13/cobra"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/drift/approval"
	"github.com/skillvet/skillvet/core/internal/drift/lock"
	"github.com/skillvet/skillvet/core/internal/drift/version"
	"github.com/skillvet/skillvet/core/internal/git"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// lockFile is a lock and where it is kept.
type lockFile struct {
	*lock.Lock
	// path is an FS path. The lock is empty unless the file exists.
	path   string
	exists bool
	text   string
	// conflict is set if the file holds a merge conflict. The lock is then both sides, less the clashes.
	conflict error
	clashes  []lock.Clash
}

func addLockFlag(command *cobra.Command) *string {
	return command.Flags().String("lock", "",
		"use the lock in `FILE` (default: the nearest "+lock.FileName+" from the working directory up)")
}

// openLock reads the lock that --lock names or else the nearest in the repository. A lock below
// the working directory is never read, since it may have come with the skill under review.
func (a *app) openLock(t *tree.Tree, typed string) (*lockFile, error) {
	if typed == "" {
		return a.readLock(t, nearestLock(t, realPath(t, a.Dir)))
	}
	return a.readLock(t, tree.Join(realPath(t, path.Dir(a.path(typed))), path.Base(a.path(typed))))
}

// requireLock is [app.openLock] for a command that only reads. It refuses a merge conflict, and a
// lock that the user named and that is not there.
func (a *app) requireLock(t *tree.Tree, typed string) (*lockFile, error) {
	file, err := a.openLock(t, typed)
	switch {
	case err != nil:
		return nil, err
	case !file.exists && typed != "":
		return nil, fmt.Errorf("%s: no such file or folder", typed)
	}
	return file, file.conflict
}

func (a *app) readLock(t *tree.Tree, name string) (*lockFile, error) {
	file := &lockFile{Lock: &lock.Lock{}, path: name}
	info, err := t.Lstat(name)
	if errors.Is(err, fs.ErrNotExist) {
		return file, nil
	}
	if err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a regular file", t.Show(name))
	}
	if file.text, err = t.Read(name, lock.MaxBytes); err != nil {
		return nil, fmt.Errorf("cannot read %s: %s", t.Show(name), diag.Cause(err))
	}
	if file.Lock, err = lock.Parse(file.text); errors.Is(err, lock.ErrConflict) {
		file.conflict = fmt.Errorf("%s %w", t.Show(name), err)
		file.Lock, file.clashes, err = a.mergeLock(file)
	}
	if err != nil {
		return nil, fmt.Errorf("%s %w", t.Show(name), err)
	}
	file.exists = true
	return file, nil
}

// mergeLock takes the sides of a conflict from git if it still has them. Between the markers, git may
// have mixed the lines of neighbouring entries, which then count as clashes.
func (a *app) mergeLock(file *lockFile) (*lock.Lock, []lock.Clash, error) {
	if repo, err := git.Open(a.Git, path.Dir(file.path)); err == nil {
		if merged, clashes, err := lock.MergeSides(repo.ConflictSides(tree.Rel(repo.Dir, file.path))); err == nil {
			return merged, clashes, nil
		}
	}
	return lock.Merge(file.text)
}

func nearestLock(t *tree.Tree, workDir string) string {
	for dir := workDir; ; dir = path.Dir(dir) {
		if _, err := t.Lstat(tree.Join(dir, lock.FileName)); err == nil {
			return tree.Join(dir, lock.FileName)
		}
		if unit.IsRepository(t, dir) || dir == "." {
			return tree.Join(workDir, lock.FileName)
		}
	}
}

func (l *lockFile) versions(t *tree.Tree) *version.Collection {
	return approval.Versions(l.Lock, t, path.Dir(l.path))
}

// survey reads what is at or below FS paths, with what the lock has there and discovery would pass over.
func (l *lockFile) survey(reader *version.Reader, t *tree.Tree, paths []string) (*version.Survey, error) {
	reader.Lock, paths = l.path, slices.Clone(paths)
	for i := range paths {
		paths[i] = realPath(t, paths[i])
	}
	return reader.Survey(t, path.Dir(l.path), append(paths, l.versions(t).Undiscovered(t, paths)...))
}

// pairs matches the skills and plugins at or below FS paths with their approved versions.
func (l *lockFile) pairs(reader *version.Reader, t *tree.Tree, paths []string) ([]version.Pair, error) {
	survey, err := l.survey(reader, t, paths)
	if err != nil {
		return nil, err
	}
	return survey.PairWith(l.versions(t))
}
