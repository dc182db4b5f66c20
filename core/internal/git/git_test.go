package git

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// fixture is a repository made for one test. Its FS path is "repo".
type fixture struct {
	*testing.T
	root string
}

func newFixture(t *testing.T) *fixture {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("needs git")
	}
	f := &fixture{t, t.TempDir()}
	f.write("README", "")
	f.git("init", "-q", "-b", "main")
	return f
}

func (f *fixture) run(dir string, stdin []byte, args ...string) ([]byte, error) {
	var stderr bytes.Buffer
	command := exec.Command("git", append([]string{"-c", "user.name=Zoë", "-c", "user.email=z@example.com"}, args...)...)
	command.Dir, command.Stdin, command.Stderr = filepath.Join(f.root, dir), bytes.NewReader(stdin), &stderr
	command.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + f.root, "GIT_CONFIG_NOSYSTEM=1"}
	out, err := command.Output()
	if err != nil {
		return out, errors.New(stderr.String())
	}
	return out, nil
}

func (f *fixture) check(err error) {
	if f.Helper(); err != nil {
		f.Fatal(err)
	}
}

func (f *fixture) git(args ...string) string {
	out, err := f.run("repo", nil, args...)
	f.check(err)
	return strings.TrimSpace(string(out))
}

func (f *fixture) write(name, text string) {
	name = filepath.Join(f.root, "repo", name)
	f.check(os.MkdirAll(filepath.Dir(name), 0o777))
	f.check(os.WriteFile(name, []byte(text), 0o666))
}

func (f *fixture) commit(subject string) string {
	f.git("add", "-A")
	f.git("commit", "-qm", subject)
	return f.git("rev-parse", "HEAD")
}

func (f *fixture) open() *Repo {
	repo, err := Open(f.run, "repo")
	f.check(err)
	return repo
}

// history writes each revision as "subject<parent's subject@folder".
func (f *fixture) history(folder string) string {
	revisions, err := f.open().History(Place{f.git("rev-parse", "HEAD"), folder}, "SKILL.md")
	f.check(err)
	var steps []string
	for _, r := range revisions {
		if r.Author != "Zoë" {
			f.Errorf("author %q", r.Author)
		}
		if r.Parent != nil {
			steps = append(steps, r.Subject+"<"+r.Parent.Subject+"@"+r.Path)
		} else {
			steps = append(steps, r.Subject+"@"+r.Path)
		}
	}
	return strings.Join(steps, " ")
}

func TestHistoryFollowsRenamesAndRestores(t *testing.T) {
	f := newFixture(t)
	f.write("a [1]/SKILL.md", "one\ntwo\nthree\n")
	f.commit("born")
	f.write("other/SKILL.md", "unrelated\n")
	f.commit("elsewhere")
	f.git("mv", "a [1]", "é")
	f.commit("moved")
	f.git("rm", "-rq", "é")
	f.commit("deleted")
	if got, want := f.history("é"), "born@a [1] moved<born@é"; got != want {
		t.Errorf("once deleted: got %q, want %q", got, want)
	}
	f.write("é/SKILL.md", "back\n")
	f.commit("restored")
	f.git("rm", "-rq", "é")
	f.write("deep/é/SKILL.md", "all new\n")
	f.commit("rewritten")
	const moves = "born@a [1] moved<born@é restored<moved@é rewritten<restored@deep/é"
	if got, want := f.history("deep/é"), moves; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := f.history("never"); got != "" {
		t.Errorf("a folder that never was: %q", got)
	}
}

func TestHistoryOfAMergeIsATree(t *testing.T) {
	f := newFixture(t)
	f.write("SKILL.md", "one\n")
	f.commit("born")
	f.git("checkout", "-qb", "side")
	f.write("side.txt", "")
	f.commit("side")
	f.git("checkout", "-q", "main")
	f.write("main.txt", "")
	f.commit("main")
	f.git("merge", "-q", "-m", "merge", "side")
	got := f.history(".")
	if !strings.HasPrefix(got, "born@. ") || !strings.HasSuffix(got, " merge<main@.") ||
		!strings.Contains(got, "side<born@.") {
		t.Errorf("got %q", got)
	}
}

func TestReadingOldFiles(t *testing.T) {
	f := newFixture(t)
	f.write("a/SKILL.md", "old\n")
	f.write("a/deep/x", "\x00\n\n")
	first := f.commit("first")
	f.write("a/SKILL.md", "new\n")
	last := f.commit("last")
	repo := f.open()

	snapshots, err := repo.Snapshots([]Place{{first, "a"}})
	f.check(err)
	if data, err := fs.ReadFile(snapshots[0].FS, "repo/a/deep/x"); string(data) != "\x00\n\n" {
		t.Errorf("snapshot: %q, %v", data, err)
	}
	files, err := repo.ReadFiles(first, "a/SKILL.md", "a", "missing", "line\nbreak")
	if len(files) != 1 || files["a/SKILL.md"] != "old\n" {
		t.Errorf("files: %q, %v", files, err)
	}
	writes, err := repo.Writes(last, "SKILL.md")
	if len(writes) != 2 || writes[0] != (Write{Place{last, "a"}, "new\n"}) ||
		writes[1] != (Write{Place{first, "a"}, "old\n"}) {
		t.Errorf("writes: %q, %v", writes, err)
	}
}

func TestATreeThatRepeatsItselfIsRefused(t *testing.T) {
	f := newFixture(t)
	f.commit("first")
	id := f.git("rev-parse", "HEAD^{tree}")
	for range 7 {
		var entries strings.Builder
		for _, name := range "0123456789" {
			entries.WriteString("040000 tree " + id + "\t" + string(name) + "\n")
		}
		out, err := f.run("repo", []byte(entries.String()), "mktree")
		f.check(err)
		id = strings.TrimSpace(string(out))
	}
	_, err := f.open().Snapshots([]Place{{f.git("commit-tree", "-m", "wide", id), "."}})
	if err == nil || !strings.Contains(err.Error(), "limit of 500000 entries") {
		t.Errorf("got %v", err)
	}
}

func TestCheckURL(t *testing.T) {
	for address, want := range map[string]string{
		"https://example.com/a/b.git":               "",
		"git@example.com:a/b":                       "",
		"https://github.com/a/b/":                   "",
		"https://github.com/a/b/tree/main/skills/x": "pass https://github.com/a/b",
		"https://example.com/a/b/-/tree/main":       "pass https://example.com/a/b",
		"https://me:hunter2@skills.sh/a/b":          "https://skills.sh/a/b is a marketplace's web page",
		"ftp://example.com/a":                       "not a git URL",
		"--bare":                                    "not a git URL",
	} {
		if err := CheckURL(address); (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", address, err, want)
		}
	}
}

func TestOpenFindsHeadOnceThereIsACommit(t *testing.T) {
	f := newFixture(t)
	f.write("skills/a/SKILL.md", "")
	expect := func(head string) {
		t.Helper()
		for _, dir := range []string{"repo", "repo/skills/a"} {
			repo, err := Open(f.run, dir)
			if f.check(err); repo.Head != head || repo.Dir != "repo" || repo.Shallow {
				t.Errorf("from %s: got HEAD %q in %q, shallow %v; want %q", dir, repo.Head, repo.Dir, repo.Shallow, head)
			}
		}
	}
	expect("")
	expect(f.commit("first"))
	f.git("checkout", "-q", "--orphan", "new")
	expect("")
}
