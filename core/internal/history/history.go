// Package history finds the change that broke a claim: the claim held in an earlier snapshot of its
// repository, and does not hold in the working tree.
//
// Rules ask about the claims that fail while units are checked, which reads each repository's list
// of deleted files once. [History.Answer] then settles all the questions in a few runs of git.
package history

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/skillvet/skillvet/core/internal/git"
	"github.com/skillvet/skillvet/core/internal/tree"
)

// maxCommits is how far back history is read. Git compares some 20,000 small commits a second.
const maxCommits = 5000

// Options say how history is read.
type Options struct {
	// Git is nil where programs cannot start.
	Git git.Runner
	// Base is the ref that the change under review will be merged into. When it is empty, the
	// change is what the working tree has done to HEAD.
	Base string
	// Off turns history off.
	Off bool
}

// History is the past of the repositories in one run. It is safe for concurrent use.
type History struct {
	options Options

	mutex        sync.Mutex
	repositories map[string]func() *Repository
	// opened holds the results of those that have finished.
	opened    map[string]*Repository
	questions map[*Repository][]*Question
	gaps      map[string]bool
}

// New starts no program yet.
func New(options Options) *History {
	return &History{
		options:      options,
		repositories: map[string]func() *Repository{},
		opened:       map[string]*Repository{},
		questions:    map[*Repository][]*Question{},
		gaps:         map[string]bool{},
	}
}

// Of returns the past of the repository whose root is at an FS path, or nil if none can be read.
// The first call for a repository starts git, so it should wait until a claim has failed.
func (h *History) Of(t *tree.Tree, root string) *Repository {
	if h == nil || t.Archive != "" {
		return nil
	}
	h.mutex.Lock()
	load := h.repositories[root]
	if load == nil {
		load = sync.OnceValue(func() *Repository {
			repository, err := h.open(t, root)
			if err != nil {
				h.noteGap(err.Error())
			}
			h.mutex.Lock()
			defer h.mutex.Unlock()
			h.opened[root] = repository
			return repository
		})
		h.repositories[root] = load
	}
	h.mutex.Unlock()
	return load()
}

// Known is [History.Of] for a caller that only wants to save work: it starts nothing, and reports
// false until Of has answered for the repository.
func (h *History) Known(t *tree.Tree, root string) (*Repository, bool) {
	if h == nil || t.Archive != "" {
		return nil, true
	}
	h.mutex.Lock()
	defer h.mutex.Unlock()
	repository, known := h.opened[root]
	return repository, known
}

// What keeps history from being read, and how to get it.
var (
	errOff          = errors.New(`history is turned off by --no-history or "history = false"`)
	errNoRepository = errors.New("there is no git history here; check the files in a clone of their repository")
	errNoGit        = errors.New("this build cannot start git to read history; the skillvet command can")
)

const (
	gapShallow = `a shallow clone lacks older history; run "git fetch --unshallow", or check out with "fetch-depth: 0"`
	gapPartial = `a partial clone lacks the old files that history needs; clone without "--filter"`
)

func (h *History) open(t *tree.Tree, root string) (*Repository, error) {
	dotGit, err := t.Lstat(tree.Join(root, ".git"))
	if err == nil && dotGit.IsDir() {
		if _, err := t.Lstat(tree.Join(root, ".git/HEAD")); err != nil {
			return nil, nil // The folder only marks a root, and has no past to miss.
		}
	}
	switch {
	case h.options.Off:
		return nil, errOff
	case err != nil:
		return nil, errNoRepository
	case h.options.Git == nil:
		return nil, errNoGit
	}
	repository, err := load(h, t, root)
	if err != nil {
		return nil, unreadable(err)
	}
	return repository, nil
}

func unreadable(err error) error {
	if errors.Is(err, git.ErrMissingObjects) {
		return errors.New(gapPartial)
	}
	return fmt.Errorf("history cannot be read: %w", err)
}

func (h *History) noteGap(reason string) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	h.gaps[reason] = true
}

// Gaps says, once for each cause, what history was wanted and could not be read.
func (h *History) Gaps() []string {
	if h == nil {
		return nil
	}
	h.mutex.Lock()
	defer h.mutex.Unlock()
	return slices.Sorted(maps.Keys(h.gaps))
}

// Answer sets the Break of every question asked so far. Nothing may be asked while it runs.
func (h *History) Answer() {
	if h == nil {
		return
	}
	for repository, questions := range h.questions {
		if err := repository.answer(questions); err != nil {
			h.noteGap(unreadable(err).Error())
		}
	}
	clear(h.questions)
}
