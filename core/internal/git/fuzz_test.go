package git

import (
	"strings"
	"testing"
)

// FuzzOutput answers every run of git with the same text, as a git that is cut off or damaged might.
func FuzzOutput(f *testing.F) {
	id := strings.Repeat("a", 40)
	f.Add(id + " blob 2\nhi\n")
	f.Add(id + " blob -2\nhi\n")
	f.Add(id + " tree 28\n40000 a\x00" + strings.Repeat("\xaa", 20) + "\n")
	f.Add(id + "\x00:100644 000000 " + id + " " + id + " D\x00a b.md\x00")
	f.Add("commit " + id + " " + id + "\n2026-01-02T03:04:05+00:00\x00Zoë\x00subject\n")
	f.Add("commit \n")
	f.Add("100644 blob " + id + "\ta.md\x00S b.md\x00")
	f.Fuzz(func(t *testing.T, out string) {
		repo := &Repo{Dir: ".", runner: func(string, []byte, ...string) ([]byte, error) { return []byte(out), nil }}
		steps := []Step{{id, id}, {id, id}}
		changes, _ := repo.Changes(steps, Deleted)
		for _, change := range changes {
			if change.Step < 0 || change.Step >= len(steps) || !strings.Contains(out, change.Path) {
				t.Errorf("change %+v is not in the output", change)
			}
		}
		texts, _ := repo.Texts([]string{id})
		if !strings.Contains(out, texts[id]) {
			t.Errorf("text %q is not in the output", texts[id])
		}
		_, _ = repo.Mainline(id, 10)
		_, _ = repo.Files(id)
		_, _, _ = repo.WorkingFiles()
		_, _ = repo.History(Place{id, "a"}, "SKILL.md")
		_, _ = repo.Writes(id, "SKILL.md")
		_, _ = parseTree(id, out)
	})
}
