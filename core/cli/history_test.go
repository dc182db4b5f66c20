package cli_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/skillvet/skillvet/core/cli"
)

// project is a repository whose first commit holds some skills, each of which names a file of its
// own and one of the project. Each later commit edits one other file.
type project struct {
	testing.TB
	dir string
}

func newProject(t testing.TB, skills, commits int) project {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("needs a file system with one root")
	}
	dir, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	p := project{t, dir[1:]}
	var stream strings.Builder
	write := func(name, text string) { fmt.Fprintf(&stream, "M 644 inline %s\ndata %d\n%s\n", name, len(text), text) }
	for commit := range commits {
		fmt.Fprintf(&stream, "commit refs/heads/main\ncommitter Test <test@example.com> %d +0000\ndata 0\n", 1e9+commit)
		write(fmt.Sprintf("src/p%d/f%d.go", commit%50, commit%2000), fmt.Sprint(commit))
		for i := 0; commit == 0 && i < skills; i++ {
			write(fmt.Sprintf(".claude/skills/s%d/SKILL.md", i), fmt.Sprintf(
				"---\nname: s%[1]d\ndescription: Explains part %[1]d. Use when asked about it.\n---\n"+
					"Read `docs/part%[1]d.md`, run `python scripts/run.py --all`, then `make check`.\n", i))
			write(fmt.Sprintf(".claude/skills/s%d/scripts/run.py", i),
				"import argparse\np = argparse.ArgumentParser()\np.add_argument('--all')\np.parse_args()\n")
			write(fmt.Sprintf("docs/part%d.md", i), fmt.Sprintf("# Part %d\n", i))
			write("Makefile", "check:\n\ttrue\n")
		}
	}
	p.git("", "init -q -b main")
	p.git(stream.String(), "fast-import --quiet")
	p.git("", "reset -q --hard")
	return p
}

func (p project) git(stdin, args string) {
	p.Helper()
	words := strings.Fields("-c user.name=T -c user.email=t@example.com " + args)
	if _, err := runGit(p.dir, []byte(stdin), words...); err != nil {
		p.Fatal(args, err)
	}
}

// check returns the report, and how often git was started for it.
func (p project) check(args ...string) (report string, started int) {
	var out bytes.Buffer
	cli.Run(append([]string{"check"}, args...), cli.System{
		FS: os.DirFS("/"), Dir: p.dir, Stdout: &out, Stderr: &out,
		Git: func(dir string, stdin []byte, args ...string) ([]byte, error) {
			started++
			return runGit(dir, stdin, args...)
		},
	})
	return out.String(), started
}

func TestGitStartsOnlyWhenAClaimFailsAndNotForEach(t *testing.T) {
	starts := map[int]int{}
	for _, skills := range []int{2, 40} {
		p := newProject(t, skills, 3)
		if report, started := p.check(); started != 0 || !strings.Contains(report, "no problems") {
			t.Fatalf("git started %d times for %s", started, report)
		}
		p.git("", "mv docs manual")
		p.git("", "commit -qm Move")
		var report string
		if report, starts[skills] = p.check(); strings.Count(report, "was renamed to manual/") != skills {
			t.Fatal(report)
		}
	}
	if starts[2] != starts[40] {
		t.Errorf("git's starts, by the number of skills: %v", starts)
	}
}

func TestHistoryEndsAtItsLimit(t *testing.T) {
	const note = "limit of 5000 commits"
	p := newProject(t, 1, 5000)
	for _, want := range []bool{false, true} {
		p.git("", "rm -q --ignore-unmatch docs/part0.md")
		p.git("", "commit -qm More --allow-empty")
		if report, _ := p.check(); strings.Contains(report, note) != want || !strings.Contains(report, "was removed") {
			t.Error(report)
		}
	}
}

func BenchmarkHistoryOf50000Commits(b *testing.B) {
	p := newProject(b, 20, 50_000)
	p.git("", "mv docs manual")
	p.git("", "rm -q Makefile")
	p.git("", "commit -qm Move")
	for name, args := range map[string][]string{"with": nil, "without": {"--no-history"}} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				p.check(args...)
			}
		})
	}
}
