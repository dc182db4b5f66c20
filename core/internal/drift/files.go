package drift

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/skillvet/skillvet/core/internal/capability/lex"
	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/drift/normalize"
	"github.com/skillvet/skillvet/core/internal/drift/profile"
	"github.com/skillvet/skillvet/core/internal/near"
)

// fileChange is what became of one file. Its paths start at the skill's folder; one of them may be empty.
type fileChange struct {
	from, to string
	status   string
	class    Class
	// hasEvidence tells that a reason points into the file.
	hasEvidence bool
}

type fileChanges struct {
	list   []*fileChange
	byPath map[string]*fileChange
	// same holds the paths of identical files, and kept also the old and new paths of those that changed
	// only cosmetically.
	same, kept map[string]bool
	// hasNewLogic tells that a file other than Markdown was added or changed.
	hasNewLogic bool
}

func matchFiles(before, after []profile.File) *fileChanges {
	f := &fileChanges{byPath: map[string]*fileChange{}, same: map[string]bool{}, kept: map[string]bool{}}
	old, present := map[string]profile.File{}, map[string]bool{}
	for _, file := range after {
		present[file.Path] = true
	}
	// The same text under another extension may be another program, so that is no move.
	identity := func(file profile.File) string { return file.NormalHash + path.Ext(file.Path) }
	vacated := map[string][]string{}
	for _, file := range before {
		if old[file.Path] = file; !present[file.Path] {
			vacated[identity(file)] = append(vacated[identity(file)], file.Path)
		}
	}
	for _, file := range after {
		was, existed := old[file.Path]
		switch origins := vacated[identity(file)]; {
		case existed && was.Hash == file.Hash:
			f.same[file.Path], f.kept[file.Path] = true, true
		case existed && was.NormalHash == file.NormalHash:
			f.add(file.Path, file.Path, Changed, Cosmetic)
		case existed:
			f.add(file.Path, file.Path, Changed, Functional)
		case len(origins) > 0:
			f.add(origins[0], file.Path, Moved, Cosmetic)
			vacated[identity(file)] = origins[1:]
		default:
			f.add("", file.Path, Added, Functional)
		}
	}
	for _, file := range before {
		if !present[file.Path] && f.byPath[file.Path] == nil {
			f.add(file.Path, "", Removed, Functional)
		}
	}
	return f
}

func (f *fileChanges) add(from, to, status string, class Class) {
	change := &fileChange{from: from, to: to, status: status, class: class}
	f.list, f.byPath[from], f.byPath[to] = append(f.list, change), change, change
	if class == Cosmetic {
		f.kept[from], f.kept[to] = true, true
	} else if to != "" && path.Ext(to) != ".md" {
		f.hasNewLogic = true
	}
}

// raise makes the class of a file's change at least as severe as another.
func (f *fileChanges) raise(name string, class Class) {
	if change := f.byPath[name]; change != nil {
		change.class, change.hasEvidence = max(change.class, class), true
	}
}

func (f *fileChanges) hasLogic() bool {
	return slices.ContainsFunc(f.list, func(change *fileChange) bool { return change.class > Cosmetic })
}

// IsKept reports a file that is the same, or changed only cosmetically.
func (f *fileChanges) IsKept(name string) bool { return f.kept[name] }

// IsRemoved reports a file that only the old version has.
func (f *fileChanges) IsRemoved(name string) bool {
	return f.byPath[name] != nil && f.byPath[name].status == Removed
}

// IsDropped reports a script that was removed with nothing in its place, so that its checks have nothing left to guard.
func (f *fileChanges) IsDropped(name string) bool {
	return f.IsRemoved(name) && !f.hasNewLogic
}

// describeFiles lists the changed files. Where both versions' files are at hand, it counts lines and recognises typos.
func (c *comparison) describeFiles() {
	for _, change := range c.files.list {
		name := cmp.Or(change.to, change.from)
		owner := c.pair.New
		if change.to == "" {
			owner = c.pair.Old
		}
		summary := c.summarise(change)
		c.Class = max(c.Class, change.class)
		c.Changes = append(c.Changes, Change{path.Join(owner.Path, name), name, change.status, change.class, summary})
	}
	c.sortChanges()
}

func (c *comparison) summarise(change *fileChange) string {
	switch {
	case change.status == Moved:
		return "moved from " + change.from
	case change.status != Changed:
		return change.status
	case change.class == Cosmetic && lex.LanguageOf(change.to, "") != "":
		return "only layout or comments"
	case change.class == Cosmetic:
		return "only layout or links"
	case !c.pair.Old.CanOpen(change.from) || !c.pair.New.CanOpen(change.to):
		return Changed
	}
	before, after := c.pair.Old.Open(change.from), c.pair.New.Open(change.to)
	if before.Text() == nil || after.Text() == nil {
		return Changed
	}
	if c.mayBeTypos && !change.hasEvidence {
		if old, now := normalize.PageOf(before), normalize.PageOf(after); old != nil && now != nil &&
			c.differOnlyInSpelling(old.Words(), now.Words()) {
			change.class = Cosmetic
			return "only spelling or paths of moved files"
		}
	}
	return countLines(before.Text(), after.Text())
}

// countLines counts the lines that only one of two texts has, wherever they stand.
func countLines(before, after *diag.Source) string {
	surplus := map[string]int{}
	for line := range strings.Lines(after.Text) {
		surplus[strings.TrimSuffix(line, "\n")]++
	}
	for line := range strings.Lines(before.Text) {
		surplus[strings.TrimSuffix(line, "\n")]--
	}
	added, removed := 0, 0
	for _, n := range surplus {
		added, removed = added+max(n, 0), removed+max(-n, 0)
	}
	if added+removed == 0 && len(before.Text) != len(after.Text) {
		return "final newline"
	}
	if added+removed == 0 {
		return "lines reordered"
	}
	return fmt.Sprintf("+%d -%d lines", added, removed)
}

func (c *comparison) differOnlyInSpelling(before, after []normalize.Word) bool {
	inUse := map[string]bool{}
	for _, w := range after {
		inUse[w.Text] = true
	}
	isSame := func(old, now normalize.Word) bool {
		moved := c.files.byPath[old.Text]
		return old.Text == now.Text || moved != nil && moved.status == Moved && moved.to == now.Text ||
			old.IsProse && now.IsProse && !inUse[old.Text] && isTypo(old.Text, now.Text)
	}
	for len(before)+len(after) > 0 {
		switch {
		case len(before) > 0 && len(after) > 0 && isSame(before[0], after[0]):
			before, after = before[1:], after[1:]
		case startsWithArticle(before):
			before = before[1:]
		case startsWithArticle(after):
			after = after[1:]
		default:
			return false
		}
	}
	return true
}

func startsWithArticle(words []normalize.Word) bool {
	return len(words) > 0 && words[0].IsProse && slices.Contains([]string{"a", "an", "the"}, words[0].Text)
}

// isTypo has no dictionary, so it doubts short words, numbers, plurals and other first letters,
// which tell apart "now" and "not", "file" and "files", "ever" and "never". So does one letter put
// for another in a word as short as "stop" and "step".
func isTypo(wrong, right string) bool {
	const shortest, shortestReplaced = 4, 7
	if strings.ContainsFunc(wrong+right, unicode.IsDigit) || min(len(wrong), len(right)) < len("the") ||
		wrong[0] != right[0] {
		return false
	}
	if near.Distance(wrong, right, 1) != 1 || strings.HasPrefix(wrong, right) || right == wrong+"s" {
		return false
	}
	letters := func(text string) string { return string(slices.Sorted(slices.Values([]byte(text)))) }
	if len(wrong) == len(right) {
		return letters(wrong) == letters(right) || len(wrong) >= shortestReplaced
	}
	return min(len(wrong), len(right)) >= shortest
}
