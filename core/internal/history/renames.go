package history

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/git"
	"github.com/skillvet/skillvet/core/internal/tree"
)

// Renames are found here and not by git, which would compare every file of a large commit, and
// cannot look at an untracked file without running the repository's filters on it.
const (
	// maxRenames is how often one path is followed to a new name.
	maxRenames = 5
	// maxCompared is how many new files are compared with one that was removed.
	maxCompared = 8
	// maxFollowed is how many removed paths are followed in one repository.
	maxFollowed = 1000
	// minSimilarity is git's own threshold for a rename.
	minSimilarity = 0.5
)

// successors returns the present path of each removed file or folder that was only renamed.
func (a *answerer) successors(questions []*Question) map[git.Change]string {
	following := map[git.Change]git.Change{}
	for _, q := range questions {
		if q.claim.Defines == nil {
			following[q.change] = q.change
		}
	}
	newestFirst := func(x, y git.Change) int { return cmp.Or(x.Step-y.Step, cmp.Compare(x.Path, y.Path)) }
	for i, removal := range slices.SortedFunc(maps.Keys(following), newestFirst) {
		if i >= maxFollowed {
			delete(following, removal)
		}
	}
	successors := map[git.Change]string{}
	for round := 0; round < maxRenames && len(following) > 0; round++ {
		renames := a.renames(slices.Collect(maps.Values(following)))
		for first, latest := range following {
			delete(following, first)
			name := renames[latest]
			if name == "" {
				continue
			}
			if again, removed := a.removal(name); removed && again.Step < latest.Step {
				following[first] = again
			} else if !a.isGone(name) {
				successors[first] = name
			}
		}
	}
	return successors
}

// renames returns the path that each removal's own step gave to the file or folder.
func (a *answerer) renames(removals []git.Change) map[git.Change]string {
	added := a.addedBy(removals)
	renames := map[git.Change]string{}
	// A folder of one file moves as that file does.
	files, candidates := map[git.Change]git.Change{}, map[git.Change][]git.Entry{}
	var w wanted
	for _, removal := range removals {
		file := removal
		if removal.Blob == "" {
			inside := a.removedFrom(removal)
			if len(inside) != 1 {
				renames[removal] = movedFolder(removal.Path, inside, added[removal.Step])
				continue
			}
			file.Entry = inside[0]
		}
		files[removal], candidates[file] = file, likeliest(file.Entry, added[file.Step])
		for _, candidate := range candidates[file] {
			w.add(file.Step, file.Blob)
			if candidate.Blob != "" {
				w.add(file.Step, candidate.Blob)
			}
		}
	}
	a.read(w)
	for removal, file := range files {
		below := strings.TrimPrefix(file.Path, removal.Path)
		if name, fits := strings.CutSuffix(a.mostSimilar(file.Entry, candidates[file]), below); fits {
			renames[removal] = name
		}
	}
	return renames
}

// addedBy returns the files that the steps of removals added, by step.
func (a *answerer) addedBy(removals []git.Change) map[int][]git.Entry {
	added := map[int][]git.Entry{}
	var indexes []int
	var steps []git.Step
	for _, removal := range removals {
		if _, seen := added[removal.Step]; seen {
			continue
		}
		if added[removal.Step] = nil; removal.Step == workingTree {
			a.listWorkingTree()
			added[workingTree] = a.uncommitted
		} else {
			indexes, steps = append(indexes, removal.Step), append(steps, a.steps[removal.Step])
		}
	}
	changes, err := a.git.Changes(steps, git.Added)
	a.check(err)
	for _, change := range changes {
		added[indexes[change.Step]] = append(added[indexes[change.Step]], change.Entry)
	}
	return added
}

// removedFrom returns the files that a folder held before the step that removed it.
func (a *answerer) removedFrom(folder git.Change) []git.Entry {
	var inside []git.Entry
	if folder.Step == workingTree {
		for _, entry := range a.committed {
			if tree.Within(folder.Path, entry.Path) {
				inside = append(inside, entry)
			}
		}
		return inside
	}
	first, _ := slices.BinarySearchFunc(a.deleted, folder.Step, func(c git.Change, step int) int { return c.Step - step })
	for _, change := range a.deleted[first:] {
		if change.Step != folder.Step {
			break
		}
		if tree.Within(folder.Path, change.Path) {
			inside = append(inside, change.Entry)
		}
	}
	return inside
}

// movedFolder returns the one folder in which most of a removed folder's files were added, or "".
func movedFolder(folder string, inside, added []git.Entry) string {
	tails := make(map[string]bool, len(inside))
	for _, file := range inside {
		tails[strings.TrimPrefix(file.Path, folder)] = true
	}
	votes := map[string]int{}
	for _, file := range added {
		for dir := tree.Parent(file.Path); dir != "."; dir = tree.Parent(dir) {
			if tails[file.Path[len(dir):]] {
				votes[dir]++
			}
		}
	}
	maps.DeleteFunc(votes, func(_ string, count int) bool { return 2*count <= len(inside) })
	if winners := slices.Collect(maps.Keys(votes)); len(winners) == 1 {
		return winners[0]
	}
	return ""
}

// likeliest picks the added files that are worth comparing with a removed one, best first.
func likeliest(removed git.Entry, added []git.Entry) []git.Entry {
	type ranked struct {
		git.Entry
		rank int
	}
	const sameContents = 1 << 20
	stem := func(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }
	var all []ranked
	for _, file := range added {
		rank := max(likeness(removed.Path, file.Path), likeness(stem(removed.Path), stem(file.Path)))
		if file.Blob == removed.Blob {
			rank += sameContents
		}
		if !file.IsSubmodule {
			all = append(all, ranked{file, rank})
		}
	}
	slices.SortFunc(all, func(x, y ranked) int { return cmp.Or(y.rank-x.rank, cmp.Compare(x.Path, y.Path)) })
	var best []git.Entry
	for _, file := range all[:min(len(all), maxCompared)] {
		best = append(best, file.Entry)
	}
	return best
}

// mostSimilar returns the candidate that has the removed file's contents, or most of them, or "".
func (a *answerer) mostSimilar(removed git.Entry, candidates []git.Entry) string {
	old, isRead := a.texts[removed.Blob]
	best, bestScore := "", 0.0
	for _, candidate := range candidates {
		score := 1.0
		switch {
		case isRead && strings.TrimSpace(old) == "":
			// All empty files are alike, so only the name can tell.
			if path.Base(candidate.Path) != path.Base(removed.Path) {
				continue
			}
		case candidate.Blob == "":
			score = similarity(old, a.onDisk(candidate.Path))
		case candidate.Blob != removed.Blob:
			score = similarity(old, a.texts[candidate.Blob])
		}
		// A moved file with a few edits is a better match than its twin under another name.
		if score >= minSimilarity && path.Base(candidate.Path) == path.Base(removed.Path) {
			return candidate.Path
		}
		if score >= minSimilarity && score > bestScore {
			best, bestScore = candidate.Path, score
		}
	}
	return best
}

// similarity returns the share of the longer text that lies on lines which both have.
func similarity(x, y string) float64 {
	counts := map[string]int{}
	var sizeX, sizeY, shared int
	for line := range strings.Lines(x) {
		line = strings.TrimSpace(line)
		counts[line]++
		sizeX += len(line)
	}
	for line := range strings.Lines(y) {
		line = strings.TrimSpace(line)
		sizeY += len(line)
		if counts[line] > 0 {
			counts[line]--
			shared += len(line)
		}
	}
	return float64(shared) / float64(max(sizeX, sizeY, 1))
}
