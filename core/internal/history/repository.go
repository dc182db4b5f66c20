package history

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"

	"github.com/skillvet/skillvet/core/internal/git"
	"github.com/skillvet/skillvet/core/internal/tree"
)

// Repository is what one repository holds and has lost. Its methods take and return FS paths;
// its fields hold git's, which start at the root. It is safe for concurrent use, and a nil one is empty.
type Repository struct {
	history *History
	tree    *tree.Tree
	git     *git.Repo

	// steps lead back from the working tree, newest first. The first underReview of them are the
	// change under review.
	steps       []git.Step
	underReview int
	// committed are the files of HEAD, and deleted those that the other steps deleted.
	committed []git.Entry
	deleted   []git.Change
	// last holds, for each file and folder that the repository ever had, the step before which it
	// was last seen. That is workingTree for all that HEAD has. A folder has no Blob.
	last map[string]git.Change
	// byName lists the keys of last by their last part.
	byName map[string][]string
}

// workingTree is the index of the step from HEAD to the files on disk. It has no Commit.
const workingTree = 0

func load(h *History, t *tree.Tree, root string) (*Repository, error) {
	repo, err := git.Open(h.options.Git, root)
	if err != nil || repo.Head == "" {
		return nil, err
	}
	r := &Repository{history: h, tree: t, git: repo}
	// For one skill, most of a check is spent waiting for git.
	var listing sync.WaitGroup
	var filesErr, changesErr error
	listing.Go(func() { r.committed, filesErr = repo.Files(repo.Head) })
	if err = r.listSteps(repo.Head); err == nil {
		r.deleted, changesErr = r.changes(git.Deleted)
	}
	listing.Wait()
	if err := cmp.Or(err, filesErr); err != nil {
		return nil, err
	}
	// A clone without old trees still has HEAD's, which is enough to judge the working tree.
	if changesErr != nil {
		h.noteGap(unreadable(changesErr).Error())
	}
	r.index()
	return r, nil
}

func (r *Repository) listSteps(head string) error {
	r.steps = []git.Step{{Parent: head}}
	start := r.mergeBase(head)
	if start != head {
		own, err := r.git.Since(start, head, maxCommits)
		if err != nil {
			return err
		}
		// The last step catches what a merge did on its own.
		r.steps = append(append(r.steps, own...), git.Step{Commit: head, Parent: start})
	}
	r.underReview = len(r.steps)
	older, err := r.git.Mainline(start, maxCommits+1)
	switch {
	case len(older) > maxCommits:
		older = older[:maxCommits]
		r.history.noteGap(fmt.Sprintf("history is read only as far back as its limit of %d commits", maxCommits))
	case r.git.Shallow:
		r.history.noteGap(gapShallow)
	}
	r.steps = append(r.steps, older...)
	return err
}

// mergeBase returns the commit at which the change under review starts.
func (r *Repository) mergeBase(head string) string {
	ref := r.history.options.Base
	if ref == "" {
		return head
	}
	base, err := r.git.Resolve(ref)
	if err == nil {
		base, err = r.git.MergeBase(base, head)
	}
	switch {
	case err == nil:
		return base
	case !r.git.Shallow:
		r.history.noteGap("--base was not compared with: " + err.Error())
	}
	return head
}

// changes lists what the commits did, with the index that each has in r.steps.
func (r *Repository) changes(kind git.ChangeKind, paths ...string) ([]git.Change, error) {
	changes, err := r.git.Changes(r.steps[1:], kind, paths...)
	for i := range changes {
		changes[i].Step++
	}
	return changes, err
}

func (r *Repository) index() {
	r.last = make(map[string]git.Change, len(r.committed)+len(r.deleted))
	r.byName = map[string][]string{}
	add := func(change git.Change) {
		for change.Path != "." {
			key := norm.NFC.String(change.Path)
			if _, seen := r.last[key]; seen {
				return
			}
			r.last[key], r.byName[path.Base(key)] = change, append(r.byName[path.Base(key)], key)
			change.Entry = git.Entry{Path: tree.Parent(change.Path)}
		}
	}
	for _, entry := range r.committed {
		add(git.Change{Step: workingTree, Entry: entry})
	}
	for _, change := range r.deleted {
		add(change)
	}
}

// Removed returns the files of HEAD that the working tree lacks.
func (r *Repository) Removed() []string {
	var removed []string
	for i := 0; r != nil && i < len(r.committed); i++ {
		if r.isGone(r.committed[i].Path) {
			removed = append(removed, r.fsPath(r.committed[i].Path))
		}
	}
	return removed
}

// removal returns the step that took a file or folder away, if it is gone and git once had it.
func (r *Repository) removal(name string) (git.Change, bool) {
	change, known := r.last[norm.NFC.String(name)]
	return change, known && r.isGone(change.Path)
}

// isGone reports whether nothing is at a path. A dangling symlink is something, and the files of a
// submodule cannot be known.
func (r *Repository) isGone(name string) bool {
	for at := name; at != "."; at = tree.Parent(at) {
		if last := r.last[at]; last.IsSubmodule && last.Step == workingTree {
			return false
		}
	}
	folder := r.tree.Resolve(r.git.Dir, r.git.Dir, tree.Parent(name))
	if folder.Kind != tree.Dir {
		return folder.Kind == tree.Missing || folder.Kind == tree.File
	}
	_, err := r.tree.List(folder.Path)
	_, found := r.tree.Lookup(folder.Path, path.Base(name))
	return err == nil && !found
}

// spellings returns git's names for FS paths: as given, and with the symlinks on the way followed.
func (r *Repository) spellings(paths []string) []string {
	var names []string
	for _, name := range paths {
		if !tree.Within(r.git.Dir, name) || name == r.git.Dir {
			continue
		}
		name = tree.Rel(r.git.Dir, name)
		names = append(names, name)
		for folder := tree.Parent(name); folder != "."; folder = tree.Parent(folder) {
			if target := r.tree.Resolve(r.git.Dir, r.git.Dir, folder); target.Kind == tree.Dir {
				names = append(names, tree.Rel(r.git.Dir, target.Path+name[len(folder):]))
				break
			}
		}
	}
	return slices.Compact(names)
}

func (r *Repository) fsPath(name string) string { return tree.Join(r.git.Dir, name) }

// maxTextBytes is the largest file on disk that is compared with an old one.
const maxTextBytes = 2 << 20

// isUnreadable reports a file of the working tree that is there, but whose text cannot be known.
func (r *Repository) isUnreadable(name string) bool {
	type unreadableKey string
	return tree.Cached(r.tree, unreadableKey(r.fsPath(name)), func() bool {
		target := r.tree.Resolve(r.git.Dir, r.git.Dir, name)
		if target.Kind != tree.File {
			return target.Kind == tree.Outside
		}
		text, err := r.tree.Read(target.Path, maxTextBytes)
		return err != nil || strings.Contains(text, "\x00")
	})
}

// onDisk returns a file of the working tree, or "".
func (r *Repository) onDisk(name string) string {
	target := r.tree.Resolve(r.git.Dir, r.git.Dir, name)
	if target.Kind != tree.File {
		return ""
	}
	text, _ := r.tree.Read(target.Path, maxTextBytes)
	return text
}
