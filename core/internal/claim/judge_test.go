package claim

import (
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/skillvet/skillvet/core/internal/memfs"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// open returns the skill team/skills/report, with empty files at paths from its folder.
func open(t testing.TB, body string, files ...string) *unit.Unit {
	t.Helper()
	const dir = "team/skills/report"
	fsys := memfs.New()
	add := func(name, text string) {
		if err := fsys.Add(path.Join(dir, name), 0o644, []byte(text)); err != nil {
			t.Fatal(err)
		}
	}
	add(unit.SkillFile, "---\nname: report\ndescription: Totals sales.\n---\n"+body+"\n")
	for _, name := range files {
		add(name, "")
	}
	return unit.Open(&unit.Location{Tree: tree.New(fsys, ".", true), Dir: dir, MainName: unit.SkillFile, Repo: "."})
}

func fence(language, text string) string { return "```" + language + "\n" + text + "\n```" }

// Each case is judged by the last path in its text.
var judgements = []struct {
	signal, body, files string
}{
	{"placeholder", "Read `references/<topic>.md`.", ""},
	{"placeholder", "Run any of `scripts/*.py`.", "scripts/a.py"},
	{"placeholder", "Run `python scripts/my_script.py`.", "scripts/a.py"},
	{"another skill's installed file", "Run `python ~/.claude/skills/other/scripts/run.py`.", ""},
	{"bare name", "Update the README.md of the project.", "readme.md"},
	{"bare name", "Fill in glossary.md, which becomes GLOSSARY.md.", "glossary.md"},
	{"exists in another case", "For forms, read FORMS.md.", "forms.md"},
	{"exists in another case", fence("python", `open("Assets/Logo.png")`), "assets/logo.png"},
	{"output", "Save the result to `assets/chart.svg`.", "assets/chart.png"},
	{"output", fence("bash", "python scripts/a.py --output assets/chart.svg"), "scripts/a.py"},
	{"output", "Create `scripts/deploy.sh`.\n\n" + fence("bash", "./scripts/deploy.sh --prod"), ""},
	{"output", "This creates:\n\n- `scripts/build.sh`\n- `scripts/deploy.sh`", ""},
	{
		"output", "**templates/service.yaml**\n\n" + fence("yaml",
			"kind: Service") + "\n\nEdit `templates/service.yaml`.", "",
	},
	{"output", "Generate a deploy script at `scripts/deploy.sh`.", "scripts/a.py"},
	{"output", "Copy `assets/config.example.json` to `assets/config.json`.", "assets/config.example.json"},
	{"output", "Log each lesson to `references/lessons.md`.", "references/a.md"},
	{"output", "### scripts/backup.sh\n\n" + fence("bash", "#!/bin/sh\npg_dump db"), ""},
	{"output", fence("bash", "cat >scripts/run.sh <<EOF\nEOF\nbash scripts/run.sh"), ""},
	{"output", "将结果保存到 `assets/result.json`。", ""},
	{"output", "Erstelle `scripts/deploy.sh`.", ""},
	{"made later", "Keys are read from `scripts/.env`.", "scripts/a.py"},
	{"made later", fence("bash", "source $SKILL_DIR/venv/bin/activate"), ""},
	{"made later", "Progress is in `assets/state.json`.", "assets/a.json"},
	{"negation", "`scripts/old.py` was removed.", "scripts/new.py"},
	{"negation", "不要使用 `scripts/old.py`。", ""},
	{"may be absent", "Load `references/profile.md`. If it does not exist, ask.", "references/a.md"},
	{"may be absent", "## Roadmap\n\n- `scripts/export.py`", "scripts/a.py"},
	{"may be absent", "`scripts/deploy.sh` を作成してください。", ""},
	{
		"listed among the skill's files",
		"A SKILL.md, a SKILL.md, a SKILL.md, a SKILL.md.\n\n- `references/a.md`\n- `references/b.md`", "references/a.md",
	},
	{"example", `Ask: "Can you tidy templates/email.html?"`, ""},
	{"example", "Find an entry point like `main.py`, `app.py` or `scripts/start.py`.", "scripts/a.py"},
	{"someone else's", "If the repo has `scripts/test.sh`, run it.", "scripts/a.py"},
	{"someone else's", "Edit `templates/index.html`.", ""},
	{"someone else's", "- `src/app.ts`: the server\n- `scripts/seed.ts`: its data", ""},
	{"someone else's", "From the project root:\n\n" + fence("bash", "python scripts/seed.py"), ""},
	{"code or sample output", "Call `render(\"templates/index.html\")`.", ""},
	{"code or sample output", "Run `npx hardhat run scripts/deploy.ts`.", ""},
	{"code or sample output", fence("bash", `node -e "require('./lib/helpers')"`), "lib/helpers.js"},
	{"code or sample output", "Run `docker exec web python scripts/seed.py`.", ""},
	{"in a skill that the text names", "See `references/forms.md` in the pdf-tools skill.", "references/a.md"},
	{"not shaped like a skill's file", "Django renders `templates/base.html`.", ""},
	{"folder variable", fence("bash", `python "$SKILL_DIR"/scripts/total.py`), ""},
	{"folder variable", fence("bash", "python /path/to/skill/scripts/total.py"), ""},
	{"folder that the skill ships", "1. Generate the chart: `scripts/chart.py`", "scripts/a.py"},
	{"folder that the skill ships", "- `scripts/check.py`: tells whether the file exists", "scripts/a.py"},
	{"folder that the skill ships", fence("bash", "cd $SKILL_DIR && node scripts/total.js"), "scripts/a.py"},
	{"folder that the skill ships", fence("bash", "grep -n net references/terms.md"), "references/a.md"},
	{"bundle folder", fence("bash", "uv run --python 3.12 --with pypdf scripts/fill.py"), ""},
	{"bundle folder", fence("bash", "python3.12 scripts/fill.py"), ""},
	{"bundle folder", "For frameworks such as Vue, use `references/vue.md`.", ""},
	{"bundle folder", "Read `references/style.md` before you write any code in the repo.", ""},
	{"bundle folder", "Guides to grant writing:\n\n- `references/budget.md`", ""},
	{"bundle folder", "The letterhead is in `assets/letterhead.docx`.", ""},
	{"bundle folder", "Use `assets/logo.png` in the header.", ""},
	{"bundle folder", "生成报告时，运行 `scripts/chart.py`。", ""},
	{"negation", "Do not use `scripts/old.py`.", "scripts/new.py"},
	{"may be absent", "Read `references/local.md` if it exists.", "references/a.md"},
	{
		"short for a file that the text locates", "In the assets folder, see `templates/memo.md`.",
		"assets/templates/memo.md",
	},
	{"exists nearby", "Run `node scripts/chart.js`.", "scripts/chart.ts"},
	{"exists nearby", "See `reference/terms.md`.", "references/terms.md"},
	{"exists nearby", fence("bash", "python ./total.py"), "scripts/total.py"},
	{"stale path to a skill", fence("yaml", "run: python team/report/scripts/total.py"), "scripts/total.py"},
	{"stale path to a skill", "See `../../team/costs/SKILL.md`.", "../costs/SKILL.md"},
	{"stand-in name", "Helpers go by names of the form `scripts/foo.py`.", ""},
	{"example", "Keep helpers apart (e.g. `scripts/rotate.py`).", ""},
	{"example in a skill about skills", "A SKILL.md keeps its schema in `references/schema.md`.", ""},
	{"someone else's", "Check your `templates/base.html`.", ""},
	{"someone else's", "The entry point is `scripts/start.sh` in the project root.", ""},
	{"code or sample output", fence("js", `import logo from "./assets/logo.svg";`), "assets/a.txt"},
	{"code or sample output", fence("", "CRITICAL scripts/helper.py:42"), "scripts/a.py"},
	{"code or sample output", fence("", "└── scripts/deploy.sh"), ""},
	{"code or sample output", fence("bash", "python scripts/a.py --input assets/data.json"), "scripts/a.py"},
	{"code or sample output", "```markdown\n```bash\nls\n```\nSee `references/deep.md`.\n```", ""},
	{"among the project's commands", fence("bash", "pytest -q\ndocker build .\npython scripts/train.py"), "scripts/a.py"},
	{"among the project's commands", fence("bash", "cd webapp\n./scripts/start.sh"), ""},
	{
		"script of a tool that the skill teaches",
		fence("bash", "git clone https://example.com/tool") + "\n\n" + fence("bash", "python scripts/convert.py"), "",
	},
	{"folder variable", fence("bash", `python3 "${CLAUDE_SKILL_DIR}/total.py"`), ""},
	{"folder variable", "Run `bash {baseDir}/scripts/total.sh`.", ""},
	{"folder variable", "Read `/mnt/skills/user/report/references/terms.md`.", ""},
	{"folder that the skill ships", "Rules are in `rules/naming.md`.", "rules/style.md"},
	{"folder that the skill ships", "**references/terms.md**: the terms", "references/a.md"},
	{"folder that the skill ships", "Read `references/sales terms.md`.", "references/a.md"},
	{"folder that the skill ships", fence("bash", "pip install pypdf\npython scripts/fill.py"), "scripts/a.py"},
	{"bundle folder", "To create the chart, run `scripts/chart.py`.", ""},
	{"bundle folder", "Write the memo with `templates/memo.md`.", ""},
	{"bundle folder", "If the terms are not clear see references/terms.md#net.", ""},
	{"bundle folder", "详见references/terms.md了解", ""},
	{"bundle folder", fence("python", "# See references/api.md"), ""},
	{"bundle folder", "See `references/` for more.", ""},
	{"path into another skill", "Follow `../costs/references/terms.md`.", ""},
	{"pointed to", "Load `workflows/create.md`.", ""},
	{"listed as a reference", "## Reference files\n\n- `notes/terms.md`", ""},
	{
		"in a skill that the text names", "The cost-model skill does it:\n\n" + fence("bash", "python scripts/model.py"),
		"../cost-model/SKILL.md ../cost-model/scripts/model.py",
	},
	{"no evidence either way", "The layout follows docs/a.md closely.", ""},
	{"no evidence either way", "Write tests as shown in _docs/a.md_.", ""},
	{"no evidence either way", "Do not skip docs/a.md.", ""},
	{"no evidence either way", "Scripts live in `scripts/`.", ""},
	{"not shaped like a skill's file", "Blade views are in `resources/views/home.blade.php`.", ""},
	{"not known to be missing", "Read `common/terms.md`.", "../../common/terms.md"},
	{"not known to be missing", "Read `../../../../terms.md`.", ""},
}

func TestEachSignalDecidesItsCases(t *testing.T) {
	tested := map[string]bool{}
	for _, test := range judgements {
		tested[test.signal] = true
		mentions := Mentions(open(t, test.body, strings.Fields(test.files)...))
		if len(mentions) == 0 {
			t.Errorf("%q: no path found", test.body)
			continue
		}
		last := mentions[len(mentions)-1]
		if _, signal := last.Judge(); signal != test.signal {
			t.Errorf("%q: %s was decided by %q, want %q", test.body, last.Text, signal, test.signal)
		}
	}
	for _, tier := range tiers {
		for _, signal := range tier.signals {
			if !tested[signal.name] {
				t.Errorf("signal %q has no case", signal.name)
			}
		}
	}
}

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
		"Write ![alt](image.png).":             false,
		"See ![the flow](flow.png).":           true,
	} {
		s := open(t, body, "notes.txt")
		if got := slices.ContainsFunc(Links(s, s.Main), func(l Link) bool { return l.IsBroken() }); got != want {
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
			if verdict, _ := m.Judge(); m.IsShipped() != (verdict == Shipped) {
				t.Errorf("the two judgements of %q differ", m.Text)
			}
			m.Guess()
			m.RunsDirectly()
			m.InstallFolder()
		}
		if text := s.Main.Text(); text != nil && !mayHaveLinks(text.Text) && len(resolveLinks(finderOf(s), s.Main)) > 0 {
			t.Error("the prefilter hid a link")
		}
		for _, link := range Links(s, s.Main) {
			if link.IsBroken() && link.Target.Exists() {
				t.Errorf("%q is there, and broken", link.Text)
			}
			link.Guess()
		}
	})
}
