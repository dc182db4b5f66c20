package lock

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/skillvet/skillvet/core/internal/drift/profile"
	"github.com/skillvet/skillvet/core/internal/drift/provenance"
)

// branch holds the revision of each of a skill's three files, by the skill's path.
type branch map[string][3]int

func entryOf(name string, revisions [3]int) Entry {
	e := Entry{Name: name, Path: name, Sources: []provenance.Source{}}
	e.Sketch = profile.Sketch{uint32(name[0])}
	for i, revision := range revisions {
		hash, file := profile.Digest(fmt.Sprint(name, i, revision)), fmt.Sprint("file", i)
		e.Files = append(e.Files, profile.File{Path: file, Hash: hash, NormalHash: hash[:profile.ShortDigits]})
		if revision%2 == 1 {
			e.Guards = append(e.Guards, profile.Fact{Kind: "prohibition", Path: file, Line: revision, Text: "Never."})
			e.Sketch[0]++
		}
	}
	e.Sign(Signature{})
	return e
}

func (b branch) text() string {
	l := &Lock{}
	for name, revisions := range b {
		l.Skills = append(l.Skills, entryOf(name, revisions))
	}
	return l.String()
}

// edited adds, updates or drops a few skills.
func (b branch) edited(random *rand.Rand, count int) branch {
	edited := maps.Clone(b)
	for range count {
		name := string(rune('a' + random.IntN(6)))
		revisions, isThere := edited[name]
		revisions[random.IntN(len(revisions))] += 1 + random.IntN(2)
		if edited[name] = revisions; isThere && random.IntN(5) == 0 {
			delete(edited, name)
		}
	}
	return edited
}

func gitMerge(t *testing.T, style string, ours, base, theirs branch) string {
	dir := t.TempDir()
	for name, b := range map[string]branch{"ours": ours, "base": base, "theirs": theirs} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(b.text()), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	merge := exec.Command("git", "merge-file", "--stdout", style, "ours", "base", "theirs")
	merge.Dir = dir
	text, err := merge.Output()
	if len(text) == 0 {
		t.Skipf("git merge-file: %v", err)
	}
	return string(text)
}

func TestAMergeKeepsOnlyWhatOneSideApproved(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	conflicts := 0
	for i := range 60 {
		base := branch{}.edited(random, 4)
		ours, theirs := base.edited(random, 2), base.edited(random, 2)
		text := gitMerge(t, []string{"--no-diff3", "--diff3"}[i%2], ours, base, theirs)
		merged, err := Parse(text)
		var clashes []Clash
		if errors.Is(err, ErrConflict) {
			conflicts++
			merged, clashes, err = Merge(text)
		}
		if err != nil {
			t.Fatalf("%v:\n%s", err, text)
		}
		kept := map[string]string{}
		for _, e := range merged.Skills {
			kept[e.Path] = e.text()
			left, right := entryOf(e.Path, ours[e.Path]), entryOf(e.Path, theirs[e.Path])
			if e.text() != left.text() && e.text() != right.text() {
				t.Fatalf("neither side approved the entry for %s in\n%s", e.Path, text)
			}
		}
		for _, side := range []branch{ours, theirs} {
			for name, revisions := range side {
				want := entryOf(name, revisions)
				isClash := slices.ContainsFunc(clashes, func(c Clash) bool { return c.Path == name })
				if revisions != base[name] && kept[name] != want.text() && !isClash {
					t.Fatalf("the approval of %s is lost without a word in\n%s", name, text)
				}
			}
		}
	}
	if conflicts == 0 {
		t.Error("no merge had a conflict")
	}
}

func TestWithTheAncestorOnlyTwoUpdatesClash(t *testing.T) {
	base := branch{"kept": {}, "dropped": {}, "updated": {}, "alike": {}, "clash": {}}
	ours := branch{"kept": {}, "updated": {}, "alike": {1}, "clash": {1}, "left": {}}
	theirs := branch{"kept": {}, "dropped": {}, "updated": {1}, "alike": {1}, "clash": {0, 1}, "right": {}}
	want := branch{"kept": {}, "updated": {1}, "alike": {1}, "left": {}, "right": {}}
	merged, clashes, err := MergeSides(base.text(), ours.text(), theirs.text())
	if err != nil || merged.String() != want.text() || !slices.Equal(clashes, []Clash{{Path: "clash"}}) {
		t.Errorf("got %v, %v and\n%s", err, clashes, merged)
	}
}
