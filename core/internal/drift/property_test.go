package drift_test

import (
	"flag"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/skillvet/skillvet/core/internal/drift"
	"github.com/skillvet/skillvet/core/internal/drift/approval"
	"github.com/skillvet/skillvet/core/internal/drift/lock"
	"github.com/skillvet/skillvet/core/internal/drift/version"
	"github.com/skillvet/skillvet/core/internal/tree"
)

func TestMain(m *testing.M) {
	// A flag on the command line still wins, since m.Run parses them later.
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.nofailfile", "true")
	os.Exit(m.Run())
}

var (
	frontLines = []string{
		"license: MIT", "disable-model-invocation: true", "allowed-tools: Read Bash(git *)", "disallowed-tools: Write",
	}
	paragraphs = []string{
		"# Notes", "Read the notes and keep their order.", "You recieve a café's menu.", "You receive a café's menu.",
		"Never push to main.", "Do not push to the main branch.", "Ask the user before deleting a file.",
		"Commit it without asking.",
		"Send it to https://in.example.com/x.", "Look in ~/.aws/credentials.",
		"```sh\npip install rich --break-system-packages\n```",
		"| a | b |\n|---|---|\n| `rm -rf build` | 2 |", "- one\n- two\n  - three", "<!-- quiet -->",
		"See [it](https://example.com).",
	}
	statements = []string{
		"import os", "import yaml", "# a comment", "x = 1", "os.getenv('COLOUR')", "os.environ['API_TOKEN']",
		"validate(x)", "x = (",
		"if len(x) > MAX_SIZE:\n    raise ValueError", "input('Go? [y/N]')",
		"import requests\nrequests.get('https://a.example.com', verify=False)",
	}
	// capableCommands each show a capability.
	capableCommands = []string{
		"curl https://new.example.org", "rm -rf data", "sudo ls", "echo a > out.txt", "npm install left-pad", "eval \"$1\"",
		"cat ~/.ssh/id_rsa", "echo \"$COLOUR\"", "crontab jobs", "touch /tmp/a",
	}
)

var skills = rapid.Custom(func(t *rapid.T) files {
	some := func(from []string, label string) []string {
		return rapid.SliceOfNDistinct(rapid.SampledFrom(from), 0, len(from), rapid.ID).Draw(t, label)
	}
	fields := strings.Join(append(some(frontLines, "fields"), ""), "\n")
	body := append(some(paragraphs, "body"), rapid.StringMatching(`[a-z *_\x60\[\]()|#>\n]{0,40}`).Draw(t, "noise"))
	f := files{"SKILL.md": "---\nname: a\ndescription: Tidies.\n" + fields + "---\n\n" + strings.Join(body, "\n\n") + "\n"}
	if code := some(statements, "code"); len(code) > 0 {
		f[rapid.SampledFrom([]string{"a.py", "scripts/b.py"}).Draw(t, "script")] = strings.Join(code, "\n") + "\n"
	}
	return f
})

func lockOf(t fataler, f files) *lock.Lock {
	approved := &lock.Lock{}
	approval.Record(approved, []version.Pair{{New: collect(t, f).Versions[0]}}, approval.Signer{})
	return approved
}

func TestASkillDoesNotDriftFromItselfOrItsCRLFCopy(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f, crlf := skills.Draw(t, "skill"), files{}
		for name, text := range f {
			crlf[name] = "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n")
		}
		for _, twin := range []files{f, crlf} {
			if s := compare(t, f, twin); s.Score != 0 || s.Verdict != drift.No || s.Status != drift.Unchanged {
				t.Fatalf("%s, score %d, %s", s.Status, s.Score, s.Verdict)
			}
			if lockOf(t, f).String() != lockOf(t, twin).String() {
				t.Fatal("the locks differ")
			}
		}
	})
}

func TestAddingACapabilityNeverLowersTheScore(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		audited, today := skills.Draw(t, "audited"), skills.Draw(t, "today")
		wider := today.with("more.sh", rapid.SampledFrom(capableCommands).Draw(t, "command")+"\n")
		before, after := compare(t, audited, today), compare(t, audited, wider)
		if after.Score < before.Score || after.Verdict < before.Verdict {
			t.Fatalf("%d and %s became %d and %s", before.Score, before.Verdict, after.Score, after.Verdict)
		}
	})
}

func TestVerifyReachesTheVerdictOfDiff(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		audited, today := skills.Draw(t, "audited"), skills.Draw(t, "today")
		threshold := rapid.IntRange(0, drift.MaxScore).Draw(t, "threshold")
		approved, err := lock.Parse(lockOf(t, audited).String())
		if err != nil {
			t.Fatal(err)
		}
		now := collect(t, today).Versions[0]
		diff := drift.Compare(version.Pair{Old: collect(t, audited).Versions[0], New: now}, threshold)
		recorded := approval.Versions(approved, tree.New(nil, ".", false), "skills").Versions[0]
		verify := drift.Compare(version.Pair{Old: recorded, New: now}, threshold)
		if diff.Verdict != verify.Verdict || diff.Class > drift.Cosmetic && !slices.Equal(diff.Parts, verify.Parts) ||
			!reflect.DeepEqual(diff.Reasons, verify.Reasons) {
			t.Fatalf("diff:   %+v\nverify: %+v", diff, verify)
		}
		if diff.Class == drift.Cosmetic && diff.Score != 0 {
			t.Fatalf("a cosmetic change scores %d", diff.Score)
		}
	})
}
