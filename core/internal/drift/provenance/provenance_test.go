package provenance

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// recorded lists the records of the skill in a folder, with a home folder named "home".
func recorded(t *testing.T, dir string, files map[string]string) string {
	t.Helper()
	fsys := fstest.MapFS{dir + "/SKILL.md": {Data: []byte("---\nname: notes\n---\n")}}
	for name, text := range files {
		fsys[name] = &fstest.MapFile{Data: []byte(text)}
	}
	found, err := unit.Discover(tree.New(fsys, ".", false), []string{dir}, nil)
	if err != nil {
		t.Fatal(err)
	}
	var all []string
	for _, r := range Of(unit.Open(found.Skills[0]), User{Home: "home", StateHome: "state"}) {
		all = append(all, strings.Join(strings.Fields(fmt.Sprint(r.Kind, " ", r.Origin, " ", r.Version)), " "))
	}
	return strings.Join(all, "; ")
}

func TestRecords(t *testing.T) {
	const list = `{"skills": {"notes": {"source": "a/b", "sourceType": "github", "skillFolderHash": "1"}}}`
	type files = map[string]string
	for _, c := range []struct {
		dir   string
		files files
		want  string
	}{
		{"home/.claude/skills/x", files{"home/.agents/.skill-lock.json": list}, ".skill-lock.json github.com/a/b 1"},
		{"home/.claude/skills/x", files{"state/skills/.skill-lock.json": list}, ".skill-lock.json github.com/a/b 1"},
		{"home/work/.claude/skills/x", files{"home/.agents/.skill-lock.json": list}, ""},
		{"p/x", files{"p/skills-lock.json": "\uFEFF" + list + "\r\n"}, "skills-lock.json github.com/a/b 1"},
		{"p/x", files{"skills-lock.json": list, "p/.git/HEAD": ""}, ""},
		{"p/x", files{"p/skills-lock.json": "{"}, "skills-lock.json"},
		{
			"x",
			files{"skills-lock.json": `{"skills": {"x": {"source": "a/b", "sourceType": "github",
				"sourceUrl": "https://me:word@git.example.com/a/b.git"}}}`},
			"skills-lock.json git.example.com/a/b",
		},
		{"x", files{"x/_meta.json": `{"slug": "s", "ownerId": "k1", "version": "1.0.0"}`}, "clawhub clawhub.ai/k1/s 1.0.0"},
		{"x", files{"x/_meta.json": `{"slug": "A page of a manual"}`}, ""},
		{
			"home/.claude/plugins/cache/m/p/2.0.0/skills/x",
			files{"home/.claude/plugins/known_marketplaces.json": `{"m": {"source": {"source": "github", "repo": "a/m"}}}`},
			"marketplace github.com/a/m 2.0.0",
		},
		{
			"e/skills/x",
			files{
				"e/gemini-extension.json":          `{"name": "e", "version": "1"}`,
				"e/.gemini-extension-install.json": `{"source": "https://github.com/a/e", "type": "git", "ref": "v1"}`,
			},
			"gemini github.com/a/e v1",
		},
	} {
		if got := recorded(t, c.dir, c.files); got != c.want {
			t.Errorf("%s with %v: got %q, want %q", c.dir, c.files, got, c.want)
		}
	}
}

func FuzzRecords(f *testing.F) {
	f.Add(`{"slug": "a", "version": "1", "skills": {"notes": {"source": "git@a:b", "sourceUrl": "c://d"}}}`)
	f.Fuzz(func(t *testing.T, text string) {
		Normal(text)
		got := recorded(t, "x", map[string]string{"skills-lock.json": text, "x/.clawhub/origin.json": text})
		if strings.ContainsAny(got, "\r\n") {
			t.Errorf("a record spans lines: %q", got)
		}
	})
}
