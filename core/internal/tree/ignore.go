package tree

import (
	"strings"

	"github.com/git-pkgs/gitignore"
)

// maxIgnoreBytes is many times the size of the largest .gitignore templates.
const maxIgnoreBytes = 256 << 10

// Ignored reports whether the repository's .gitignore files cover an FS path, which need not exist.
// A folder's path ends in a slash. Rules that are not committed, such as the user's own, do not
// count, so that every checkout gives the same answer.
func Ignored(t *Tree, repo, name string) bool {
	name, isFolder := strings.CutSuffix(name, "/")
	if name == repo || !Within(repo, name) {
		return false
	}
	// The nearest folder that exists has all the rules that apply.
	dir := Parent(name)
	for dir != repo && t.Resolve(repo, repo, Rel(repo, dir)) != (Target{Kind: Dir, Path: dir}) {
		dir = Parent(dir)
	}
	return ignoreRules(t, repo, dir).MatchPath(Rel(repo, name), isFolder)
}

// ignoreRules returns the rules that apply in a real folder. Folders that have no .gitignore share
// those of their parent.
func ignoreRules(t *Tree, repo, dir string) *gitignore.Matcher {
	for dir != repo && !hasIgnoreFile(t, dir) {
		dir = Parent(dir)
	}
	type rulesKey struct{ repo, dir string }
	return Cached(t, rulesKey{repo, dir}, func() *gitignore.Matcher {
		rules := gitignore.New("") // With no root it reads nothing itself.
		addIgnoreFiles(rules, t, repo, dir)
		return rules
	})
}

func addIgnoreFiles(rules *gitignore.Matcher, t *Tree, repo, dir string) {
	scope := ""
	if dir != repo {
		addIgnoreFiles(rules, t, repo, Parent(dir))
		scope = Rel(repo, dir)
	}
	if !hasIgnoreFile(t, dir) {
		return
	}
	// Like git, go on without a file that cannot be read.
	if text, err := t.Read(Join(dir, ".gitignore"), maxIgnoreBytes); err == nil {
		rules.AddPatterns([]byte(text), scope)
	}
}

func hasIgnoreFile(t *Tree, dir string) bool {
	entry, found := t.Lookup(dir, ".gitignore")
	return found && entry.Type.IsRegular()
}
