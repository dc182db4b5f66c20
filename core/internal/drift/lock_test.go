package drift_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/skillvet/skillvet/core/internal/drift"
	"github.com/skillvet/skillvet/core/internal/drift/approval"
	"github.com/skillvet/skillvet/core/internal/drift/lock"
	"github.com/skillvet/skillvet/core/internal/drift/version"
	"github.com/skillvet/skillvet/core/internal/tree"
)

var guarded = prose("Never push to main. Run `curl https://a.example.com`.").with("a.py", "import yaml\nvalidate(x)\n")

func TestParseLockRefusesDamage(t *testing.T) {
	whole := lockOf(t, guarded).String()
	replace := func(old, with string) string { return strings.Replace(whole, old, with, 1) }
	twice := lockOf(t, guarded)
	twice.Skills = append(twice.Skills, twice.Skills[0])
	for want, text := range map[string]string{
		"not JSON at line 1":           "",
		"not JSON at line 6":           strings.Split(whole, `"path"`)[0],
		"merge conflict":               replace("  \"skills\"", "<<<<<<< HEAD\n"),
		"has format 3":                 replace(`"version": 2,`, `"version": 3, "more": true,`),
		`lacks "version"`:              `{"skills": []}`,
		`"version" has the wrong type`: replace(`"version": 2`, `"version": "2"`),
		`unknown field "gards"`:        replace(`"guards"`, `"gards"`),
		`lacks "waivers"`:              replace(`"waivers": [],`, ""),
		"misplaced file":               replace(`"sha256":"`, `"sha256":"0`),
		`malformed "capabilities"`:     replace(`"path":"SKILL.md"`, `"path":"../x"`),
		"sketch is malformed":          replace(`"sketch": "`, `"sketch": "////////////////`),
		`lists "." twice`:              twice.String(),
	} {
		if _, err := lock.Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestALockHoldsNoSecretOrHiddenText(t *testing.T) {
	token := "ghp" + "_" + strings.Repeat("Zq7Rt2Lm9", 4)
	f := prose("Never share the password "+token+" \u202E.").with("a.py", "validate('"+token+"')\n")
	if text := lockOf(t, f).String(); strings.Contains(text, "Zq7Rt2") || strings.Contains(text, "\u202E") ||
		!strings.Contains(text, "Never share") {
		t.Error(text)
	}
}

func TestWhatALaterReleaseFindsInAnApprovedFileIsNoGain(t *testing.T) {
	approved := lockOf(t, guarded)
	approved.Skills[0].Capabilities = nil
	old := approval.Versions(approved, tree.New(nil, ".", false), "skills").Versions[0]
	if s := drift.Compare(version.Pair{
		Old: old, New: collect(t, guarded.with("notes.txt", "more\n")).Versions[0],
	}, drift.DefaultThreshold); s.Verdict != drift.No {
		t.Errorf("%+v", s.Reasons)
	}
}

func FuzzParseLock(f *testing.F) {
	f.Add(lockOf(f, guarded).String())
	f.Add(`{"version": 1, "skills": []}`)
	f.Add("<<<<<<< a\n" + lockOf(f, guarded).String() + "=======\n" + lockOf(f, prose("B.")).String() + ">>>>>>> b\n")
	today := collect(f, prose("Push to main.")).Versions[0]
	f.Fuzz(func(t *testing.T, text string) {
		approved, err := lock.Parse(text)
		if errors.Is(err, lock.ErrConflict) {
			approved, _, err = lock.Merge(text)
		}
		if err != nil {
			return
		}
		again, err := lock.Parse(approved.String())
		if err != nil || again.String() != approved.String() {
			t.Fatalf("the lock does not survive being written: %v", err)
		}
		for _, old := range approval.Versions(approved, tree.New(nil, ".", false), "skills").Versions {
			s := drift.Compare(version.Pair{Old: old, New: today}, drift.DefaultThreshold)
			if s.Score < 0 || s.Score > drift.MaxScore {
				t.Fatalf("score %d", s.Score)
			}
		}
	})
}

func FuzzCompare(f *testing.F) {
	f.Add("Never push to `main`.\n\n> - a\n>   `b\n>   c`\n\n```sh\ncurl -k x\n```", "if (a.length > 5000) throw x")
	f.Fuzz(func(t *testing.T, body, code string) {
		after := prose(body).with("a.js", code).with("a.py", code).with("a.sh", code).with("a.ps1", code).with("b.md", body)
		compare(t, guarded, after)
		if _, err := lock.Parse(lockOf(t, after).String()); err != nil {
			t.Fatal(err)
		}
	})
}
