package claim

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/skillvet/skillvet/core/internal/markdown"
	"github.com/skillvet/skillvet/core/internal/memfs"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// open returns the skill team/skills/report, with files at paths from its folder. A file is given
// as NAME, or as NAME=TEXT.
func open(t testing.TB, body string, files ...string) *unit.Unit {
	t.Helper()
	return openAt(t, "team/skills/report", "Totals sales.", body, files...)
}

func openAt(t testing.TB, dir, description, body string, files ...string) *unit.Unit {
	t.Helper()
	fsys := memfs.New()
	add := func(name, text string) {
		if err := fsys.Add(path.Join(dir, name), 0o644, []byte(text)); err != nil {
			t.Fatal(err)
		}
	}
	add(unit.SkillFile, "---\nname: report\ndescription: "+description+"\n---\n"+body+"\n")
	for _, file := range files {
		name, text, _ := strings.Cut(file, "=")
		add(name, text)
	}
	return unit.Open(&unit.Location{Tree: tree.New(fsys, ".", true), Dir: dir, MainName: unit.SkillFile, Repo: "."})
}

func fence(language, text string) string { return "```" + language + "\n" + text + "\n```" }

func TestAPathIsCutFromWhatSurroundsIt(t *testing.T) {
	for _, body := range []string{
		"_references/a.md_", "__references/a.md__", "[[references/a.md]]", "See [references/a.md].",
		"See <references/a.md>", "Load @references/a.md",
		"<file>references/a.md</file>", "参考references/a.md文件和references/a.md中的内容",
	} {
		mentions := Mentions(open(t, body))
		if len(mentions) != strings.Count(body, "a.md") {
			t.Errorf("%q: found %d paths", body, len(mentions))
		}
		for _, m := range mentions {
			if m.Text != "references/a.md" {
				t.Errorf("%q: found %s", body, m.Text)
			}
		}
	}
}

func TestWhatIsNoPathIsNotAMention(t *testing.T) {
	for _, body := range []string{
		"Pick one and/or the other for CI/CD, 24/7, at v1.2/v1.3.",
		"See https://example.com/references/a.md and `/etc/a.conf`, `~/a.md`, `.github/ci.yml`, `$OUT/a.md` or `C:/a.md`.",
		"[references/a.md](references/a.md) <!-- see references/b.md -->",
		"Edit package.json.",
	} {
		if mentions := Mentions(open(t, body, "notes.md")); len(mentions) > 0 {
			t.Errorf("%q: found %s", body, mentions[0].Text)
		}
	}
}

func TestOnlyRealLinksAreBroken(t *testing.T) {
	for body, want := range map[string]bool{
		"As shown[^1].\n\n[^1]: Smith2020.pdf": false,
		"As [shown][1].\n\n[1]: Smith2020.pdf": true,
		"See [part](notes.txt/part).":          true,
		"See [MIT](LICENSE).":                  true,
		"See [the route](docs/intro).":         false,
		"See [the log](.wiki/log.md).":         false,
		"See [the notes](notes).":              false,
		"Write ![alt](image.png).":             false,
		"See ![the flow](flow.png).":           true,
	} {
		s := open(t, body, "notes.txt")
		if got := slices.ContainsFunc(Links(s, s.Main), func(l Link) bool { return l.Judge().Grade == Fact }); got != want {
			t.Errorf("%q: broken is %v", body, got)
		}
	}
}

func TestTheNextInASeriesIsNoTypo(t *testing.T) {
	for name, want := range map[string]string{"references/stpe-1.md": "references/step-1.md", "references/step-2.md": ""} {
		if got := Mentions(open(t, "Read "+name, "references/step-1.md"))[0].Guess().Path; got != want {
			t.Errorf("%s: guessed %q, want %q", name, got, want)
		}
	}
}

func TestFilesListedAsReferences(t *testing.T) {
	body := "## Reference files\n\n- The rates: `data/rates.csv`\n- `data/`\n- `schema.json`\n" +
		"- `notes.txt`: on `src/app.ts`\n- `package.json`\n- Saved to: `data/totals.csv`"
	var got []string
	for _, m := range Listed(open(t, body, "notes.txt")) {
		got = append(got, m.Text)
	}
	if want := []string{"data/rates.csv", "data/", "schema.json"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func FuzzPaths(f *testing.F) {
	for _, test := range judgements {
		f.Add(test.body)
	}
	f.Add("[a](references/A.md#b) [c][d]\n\n[d]: ../e/\n> - ```\n>   scripts/a.py")
	f.Fuzz(func(t *testing.T, body string) {
		s := open(t, body, "scripts/a.py", "references/a.md", "forms.md")
		for _, m := range Mentions(s) {
			if written := s.Main.Text().Slice(m.Span); written != m.Text {
				t.Errorf("the span holds %q, not %q", written, m.Text)
			}
			if verdict := m.Judge(Doubt); verdict.Grade >= Wording && verdict != m.Judge(Wording) {
				t.Errorf("the two judgements of %q differ", m.Text)
			}
			m.Guess()
			m.RunsDirectly()
			m.InstallFolder()
		}
		for _, m := range In(s, s.Main) {
			m.Candidates()
			_ = m.IsIgnored() || m.IsForbidden() || m.IsOutput() || m.IsOptional() || m.IsExample()
		}
		if text := s.Main.Text(); text != nil && !markdown.MayHaveRelativeLinks(text.Text) &&
			len(resolveLinks(finderOf(s), s.Main)) > 0 {
			t.Error("the prefilter hid a link")
		}
		for _, link := range Links(s, s.Main) {
			if link.Judge().Grade != NoClaim && link.Target.Exists() {
				t.Errorf("%q is there, and broken", link.Text)
			}
			link.Guess()
		}
	})
}

func TestEveryPathOfAFileHasItsCandidates(t *testing.T) {
	const text = "---\nhooks:\n  Stop: bash scripts/stop.sh\n---\nSee [a](a.md#top), b.py and `.github/ci.yml`."
	s := open(t, "", "references/page.md="+text, "scripts/b.py")
	var got []string
	for _, m := range In(s, s.File(s.Dir+"/references/page.md")) {
		candidates := m.Candidates()
		got = append(got, fmt.Sprint(m.Text, " ", m.Exists(), " ", candidates[len(candidates)-1]))
	}
	want := []string{
		"scripts/stop.sh false scripts/stop.sh", "a.md false team/skills/report/references/a.md",
		"b.py true b.py", ".github/ci.yml false .github/ci.yml",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
