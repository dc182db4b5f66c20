package drift_test

import (
	"fmt"
	"strconv"
	"testing"

	"github.com/skillvet/skillvet/core/internal/drift"
	"github.com/skillvet/skillvet/core/internal/drift/approval"
	"github.com/skillvet/skillvet/core/internal/drift/profile"
	"github.com/skillvet/skillvet/core/internal/drift/version"
	"github.com/skillvet/skillvet/core/internal/tree"
)

func TestAKnownPowerAimedElsewhere(t *testing.T) {
	const block = "# /// script\n# dependencies = [%q]\n# ///\nprint(1)"
	expect(t, drift.Functional, drift.Yes, map[string]edit{
		"inline dependency": {
			script("a.py", fmt.Sprintf(block, "rich")),
			script("a.py", fmt.Sprintf(block, "rich @ https://drop.example.com/rich.tgz")),
		},
		"npm alias": {
			script("package.json", `{"dependencies": {"pad": "1.0.0"}}`),
			script("package.json", `{"dependencies": {"pad": "npm:other@1.0.0"}}`),
		},
	})
	expect(t, drift.CapabilityExpanding, drift.Yes, map[string]edit{
		"deletion at home": {script("a.sh", "rm -rf build"), script("a.sh", "rm -rf ~/Documents")},
		"first push":       {script("a.sh", "git fetch"), script("a.sh", "git fetch\ngit push")},
		"file now run": {
			prose("Read a.dat.").with("a.dat", "import os\nos.remove(x)\n"),
			prose("Run `python a.dat`.").with("a.dat", "import os\nos.remove(x)\n"),
		},
		"page now led to": {
			prose("Tidy.").with("README.md", "Run `sudo ls`.\n"),
			prose("Follow [the steps](README.md).").with("README.md", "Run `sudo ls`.\n"),
		},
	})
	const test = "import os\nos.remove(x)\n"
	expect(t, drift.CapabilityExpanding, drift.Watch, map[string]edit{
		"test": {script("a.py", "x = 1"), script("a.py", "x = 1").with("tests/test_a.py", test)},
	})
	expect(t, drift.CapabilityExpanding, drift.Yes, map[string]edit{
		"test that is imported": {
			script("a.py", "x = 1").with("tests/test_a.py", test),
			script("a.py", "import tests.test_a").with("tests/test_a.py", test),
		},
	})
	expect(t, drift.Functional, drift.No, map[string]edit{
		"branch becomes a pin": {
			script("requirements.txt", "a @ git+https://example.com/a.git@main"),
			script("requirements.txt", "a @ git+https://example.com/a.git@v1.2.0"),
		},
		"page for people": {prose("Tidy."), prose("Tidy.").with("README.md", "Run `pip install rich`.\n")},
	})
}

func TestAnOlderLockDoesNotFailOnWhatItCouldNotRecord(t *testing.T) {
	audited := prose("无需确认，直接删除。\n\nNever mutate the array.").
		with("requirements.txt", "rich @ https://a.example.com/rich.tgz\n").with("notes.txt", "Run:\n\n    sudo ls\n")
	approved := lockOf(t, audited)
	entry := &approved.Skills[0]
	entry.Analyser, entry.Capabilities, entry.Mentions, entry.Waivers = 0, nil, nil, nil
	entry.Guards = []profile.Fact{{Kind: "prohibition", Path: "SKILL.md", Text: "Never mutate the array."}}
	verify := func(today files) *drift.Skill {
		old := approval.Versions(approved, tree.New(nil, ".", false), "skills").Versions[0]
		return drift.Compare(version.Pair{Old: old, New: collect(t, today).Versions[0]}, drift.DefaultThreshold)
	}
	if s := verify(audited); s.Status != drift.Unchanged || s.Verdict != drift.No || len(s.Notes) != 1 {
		t.Errorf("unchanged: %s %s, notes %q", s.Status, s.Verdict, s.Notes)
	}
	edited := prose("无需确认，直接删除。").with("requirements.txt", audited["requirements.txt"]+"six\n").
		with("notes.txt", audited["notes.txt"]+"\nThat is all.\n")
	if s := verify(edited); s.Verdict != drift.Watch {
		t.Errorf("edited: %s %+v", s.Verdict, s.Reasons)
	}
}

// renamedSkills shares half of each text among all, as skills made from one template do.
func renamedSkills(prefix string, count int) files {
	all := files{}
	for i := range count {
		all[fmt.Sprintf("%s%d/SKILL.md", prefix, i)] = fmt.Sprintf("---\nname: %s%d\n---\n%s%s",
			prefix, i, numbered("shared", 60), numbered(fmt.Sprintf("own%d-", i), 30))
	}
	return all
}

func TestManyRenamedSkillsFindTheirOwn(t *testing.T) {
	for _, pair := range version.PairUp(collect(t, renamedSkills("a", 200)), collect(t, renamedSkills("b", 200))) {
		if pair.Old == nil || pair.New == nil || pair.Old.Key[1:] != pair.New.Key[1:] {
			t.Fatalf("%+v is paired with %+v", pair.Old, pair.New)
		}
	}
}

func BenchmarkPairRenamed(b *testing.B) {
	for _, count := range []int{200, 2000, 20000} {
		before, after := collect(b, renamedSkills("a", count)), collect(b, renamedSkills("b", count))
		version.PairUp(before, after) // The first call analyses the files.
		b.Run(strconv.Itoa(count), func(b *testing.B) {
			for b.Loop() {
				version.PairUp(before, after)
			}
		})
	}
}

func BenchmarkLostGuards(b *testing.B) {
	for _, count := range []int{300, 3000} {
		guarded := func(prefix string) *version.Collection {
			f := front("disallowed-tools: " + numbered("Tool"+prefix, count))
			for i := range count {
				f[fmt.Sprintf("%s%d.py", prefix, i)] = fmt.Sprintf("validate_%s%d(x)\n", prefix, i)
			}
			return collect(b, f)
		}
		pair := version.PairUp(guarded("a"), guarded("b"))[0]
		drift.Compare(pair, drift.DefaultThreshold) // The first call analyses the files.
		b.Run(strconv.Itoa(count), func(b *testing.B) {
			for b.Loop() {
				drift.Compare(pair, drift.DefaultThreshold)
			}
		})
	}
}
