package lineage

import (
	"errors"
	"fmt"
	"slices"

	"github.com/skillvet/skillvet/core/internal/capability"
	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/drift/version"
	"github.com/skillvet/skillvet/core/internal/git"
	"github.com/skillvet/skillvet/core/internal/tree"
)

// FromHistory traces a skill in a working tree through its repository, which is nil if it has none.
func FromHistory(reader *version.Reader, repo *git.Repo, today *version.Version) (*Trace, error) {
	t := &Trace{reader: reader}
	if repo != nil {
		// HEAD does not resolve before the first commit.
		if head, err := repo.Resolve("HEAD"); err == nil {
			tip := git.Place{Commit: head, Path: tree.Rel(repo.Dir, today.Dir)}
			t.generations, err = t.history(repo, tip, "git", today.Location.Tree.WorkDir, today.Location.MainName)
			if err != nil {
				return nil, err
			}
		}
	}
	if len(t.generations) == 0 || !t.today().version.Same(today) {
		t.extend(&Generation{ID: WorkingTree, Source: WorkingTree, version: today})
	} else {
		// The files are the commit's, but only the working tree has the installer's records around them.
		t.today().version = today
	}
	return t, nil
}

func (t *Trace) history(repo *git.Repo, tip git.Place, source, workDir, mainName string) ([]*Generation, error) {
	revisions, err := repo.History(tip, mainName)
	if err != nil {
		return nil, err
	}
	versions, err := t.reader.ReadRevisions(repo, revisions, workDir, mainName)
	if err != nil {
		return nil, err
	}
	generations, byRevision := make([]*Generation, len(revisions)), map[*git.Revision]*Generation{}
	for i, r := range revisions {
		generations[i] = &Generation{
			ID: r.Commit, Source: source, Author: capability.Excerpt(r.Author), Date: r.Date,
			Subject: capability.Excerpt(r.Subject),
			Before:  byRevision[r.Parent], version: versions[i], repo: repo, revision: r,
		}
		byRevision[r] = generations[i]
	}
	return generations, nil
}

// AuditedAt marks as audited a version of a chain, or the generation that was current at a ref in
// any of the repositories traced.
func (t *Trace) AuditedAt(ref string) error {
	failure := fmt.Errorf("%s is none of the generations", diag.Quote(ref))
	if i := slices.IndexFunc(t.gaps, func(gap Gap) bool { return gap.ID == ref }); i >= 0 {
		return errors.New(t.gaps[i].message())
	}
	asked := map[*git.Repo]bool{nil: true}
	for _, g := range slices.Backward(t.generations) {
		if g.ID == ref {
			t.audited = g.version
			return nil
		}
		if asked[g.repo] {
			continue
		}
		asked[g.repo] = true
		err := t.auditedIn(g.repo, ref)
		if err == nil {
			return nil
		}
		if len(asked) == 2 {
			failure = err
		}
	}
	return failure
}

func (t *Trace) auditedIn(repo *git.Repo, ref string) error {
	commit, err := repo.Resolve(ref)
	if err != nil {
		return err
	}
	commits, err := repo.Ancestors(commit)
	if err != nil {
		return err
	}
	slices.Sort(commits)
	for _, g := range slices.Backward(t.generations) {
		if _, found := slices.BinarySearch(commits, g.ID); found {
			t.audited = g.version
			return nil
		}
	}
	return fmt.Errorf("the skill did not exist at %s", diag.Quote(ref))
}

// AuditedAs marks as audited the last generation that has the files of an approved version, or else that
// version itself.
func (t *Trace) AuditedAs(approved *version.Version) {
	for _, g := range slices.Backward(t.generations) {
		if g.version.Same(approved) {
			t.audited, t.approved = g.version, approved
			return
		}
	}
	t.audited = approved
	t.Notes = append(t.Notes, "the approved version is none of these generations; the verdict compares with the lock")
}
