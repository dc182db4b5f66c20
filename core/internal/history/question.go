package history

import (
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/git"
	"github.com/skillvet/skillvet/core/internal/tree"
)

// Claim is a name that does not resolve in the working tree.
type Claim struct {
	// File is the real FS path of the file that makes the claim. Line is its line there, and Text
	// the name as written.
	File, Line, Text string
	// Paths are FS paths. Unless Defines is set, the claim held while any of them existed.
	Paths []string
	// Defines reads one of Paths, and returns what it defines by name: a Makefile's targets with
	// their recipes, say. The claim held while Name was among them. Claims about one path must
	// read it alike.
	Defines func(text string) map[string]string
	Name    string
}

// Question is a claim that history may explain.
type Question struct {
	// Break is set by [History.Answer], unless the claim never held.
	Break *Break

	claim Claim
	// names are git's names for the claim's paths.
	names []string
	// change is the newest step before which the claim held, once found is set.
	change git.Change
	found  bool
}

// Break is the change after which a claim no longer held.
type Break struct {
	// Path is the FS path of what was removed, or of the file that lost a definition.
	Path string
	// Commit is the change's short id, or empty if the change is not committed.
	Commit string
	// UnderReview tells that the change is uncommitted or, given a base, that the base lacks it.
	UnderReview bool
	// Age says how much of the claim was written before the change.
	Age Age
	// RenamedTo is the FS path, or the name of a definition, that has taken its place. It exists.
	RenamedTo string
}

// Age compares a claim's line with its file as it was before a change.
type Age uint8

// The ages. Only a SameLine is known to have been written about the thing that is gone.
const (
	Newer    Age = iota // the file did not have the name
	Reworded            // the file had the name, but not on such a line
	SameLine
)

// Ask returns a question for [History.Answer], or nil if the repository never had the claim's paths.
func (r *Repository) Ask(claim Claim) *Question {
	if r == nil || !tree.Within(r.git.Dir, claim.File) {
		return nil
	}
	q := &Question{claim: claim}
	for _, name := range r.spellings(claim.Paths) {
		if claim.Defines != nil {
			if last, known := r.last[name]; known && last.Blob != "" {
				q.names = append(q.names, name)
			}
		} else if change, removed := r.removal(name); removed && (!q.found || change.Step < q.change.Step) {
			q.change, q.found = change, true
		}
	}
	if !q.found && len(q.names) == 0 {
		return nil
	}
	// The question outlives the file's text, which it should not keep in memory.
	q.claim.Line, q.claim.Text, q.claim.Name = squeeze(claim.Line), strings.Clone(claim.Text), strings.Clone(claim.Name)
	r.history.mutex.Lock()
	defer r.history.mutex.Unlock()
	r.history.questions[r] = append(r.history.questions[r], q)
	return q
}

// squeeze returns a copy of a line that differs from another only where their words do.
func squeeze(line string) string {
	return strings.Clone(strings.Join(strings.Fields(strings.TrimPrefix(line, "\uFEFF")), " "))
}

// shortID is how many digits of a commit's id are shown.
const shortID = 7

func (r *Repository) answer(questions []*Question) error {
	a := &answerer{Repository: r, texts: map[string]string{}}
	renamed := a.findLostDefinitions(questions)
	questions = slices.DeleteFunc(slices.Clone(questions), func(q *Question) bool {
		return !q.found || a.isLeftOut(q)
	})
	ages, successors := a.ages(questions), a.successors(questions)
	for _, q := range questions {
		commit := r.steps[q.change.Step].Commit
		q.Break = &Break{
			Path: r.fsPath(q.change.Path), Commit: commit[:min(len(commit), shortID)],
			UnderReview: q.change.Step < r.underReview, Age: ages[q], RenamedTo: renamed[q],
		}
		if successor := successors[q.change]; successor != "" && q.claim.Defines == nil {
			q.Break.RenamedTo = r.fsPath(successor)
		}
	}
	return a.err
}

// answerer settles the questions about one repository. When git fails it goes on with what it has,
// which can only lose evidence, and keeps the error.
type answerer struct {
	*Repository
	// texts holds what was read, by the names that [git.Repo.Texts] takes.
	texts map[string]string
	// uncommitted and leftOut are set by listWorkingTree.
	uncommitted []git.Entry
	leftOut     map[string]bool
	err         error
}

func (a *answerer) check(err error) {
	if a.err == nil {
		a.err = err
	}
}

// wanted is the old files that are to be read, for the working tree's step and for all others.
type wanted struct{ atHead, older []string }

func (w *wanted) add(step int, name string) {
	if step == workingTree {
		w.atHead = append(w.atHead, name)
	} else {
		w.older = append(w.older, name)
	}
}

// read fills a.texts. One absent file fails a whole run of git, and a blobless clone has only the
// files of HEAD, so those are asked for apart.
func (a *answerer) read(w wanted) {
	for _, names := range [][]string{w.atHead, w.older} {
		texts, err := a.git.Texts(slices.Compact(slices.Sorted(slices.Values(names))))
		a.check(err)
		for name, text := range texts {
			a.texts[name] = text
		}
	}
}

// listWorkingTree finds the files that HEAD lacks, and those that a sparse checkout leaves out.
func (a *answerer) listWorkingTree() {
	if a.leftOut != nil {
		return
	}
	listed, leftOut, err := a.git.WorkingFiles()
	a.check(err)
	a.leftOut = map[string]bool{}
	for _, name := range leftOut {
		for ; name != "." && !a.leftOut[name]; name = tree.Parent(name) {
			a.leftOut[name] = true
		}
	}
	for _, name := range listed {
		if last, known := a.last[name]; !known || last.Step != workingTree {
			a.uncommitted = append(a.uncommitted, git.Entry{Path: name})
		}
	}
}

// isLeftOut reports whether a path is missing only because the checkout is sparse.
func (a *answerer) isLeftOut(q *Question) bool {
	if q.change.Step != workingTree {
		return false
	}
	a.listWorkingTree()
	return a.leftOut[q.change.Path]
}
