package claim

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

// Each case is judged by the last path in its text. "quiet" stands for no evidence at all.
var judgements = []struct {
	decidedBy, body, files string
}{
	{"another case", "For forms, read FORMS.md.", "forms.md"},
	{"another case", fence("python", `open("Assets/Logo.png")`), "assets/logo.png"},
	{"another extension", "Run `node scripts/chart.js`.", "scripts/chart.ts"},
	{"another folder", "See `reference/terms.md`.", "references/terms.md"},
	{"another folder", fence("bash", `bash "$SKILL_DIR/total.sh"`), "scripts/total.sh"},
	{"one letter off", "Run `python scripts/total.py`.", "scripts/totals.py"},
	{"shipped folder", "Read `references/step-2.md`.", "references/step-1.md"},
	{"moved skill", fence("yaml", "run: python team/report/scripts/total.py"), "scripts/total.py"},
	{"own folder", fence("bash", `timeout 60 "$SKILL_DIR"/scripts/total.py`), ""},
	{"own folder", "Read `/mnt/skills/user/report/references/terms.md`.", ""},
	{"own folder", fence("bash", "python skills/report/scripts/chart.py"), ""},
	{"anchored list", "- `references/a.md`\n- `references/b.md`", "references/a.md"},
	{"anchored list", fence("", "├── a.py\n├── b.py\n└── sum.py"), "scripts/a.py scripts/b.py"},
	{"shipped folder", "1. Generate the chart: `scripts/chart.py`", "scripts/a.py"},
	{"shipped folder", "Run `python scripts/chart.py` (optional flags below).", "scripts/a.py"},
	{"shipped folder", "Read `references/sales terms.md`.", "references/a.md"},
	{"namesake", fence("bash", "python tools/total.py"), "scripts/total.py"},
	{"another skill", "Follow `../costs/references/terms.md`.", ""},
	{"usual folder", fence("bash", "uv run --python 3.12 --with pypdf scripts/fill.py"), ""},
	{"usual folder", "For frameworks such as Vue, use `references/vue.md`.", ""},
	{"usual folder", "Read `references/style.md` before you write any code in the repo.", ""},
	{"usual folder", "If the terms are not clear see references/terms.md#net.", ""},
	{"usual folder", "Write the memo with `templates/memo.md`.", ""},
	{"usual folder", "生成报告时，运行 `scripts/chart.py`。", ""},
	{"usual folder", fence("python", "# See references/api.md"), ""},
	{"usual folder", "Load `workflows/create.md`.", ""},
	{"usual folder", "Use `scripts/chart.py` for the chart.", ""},
	{"usual folder", "When the totals are in, run `python scripts/chart.py --all`.", ""},
	{"usual folder", "See scripts/chart.py for the chart.", ""},
	{"usual folder", "Check the totals: `python scripts/check.py --all`", ""},
	{"usual folder", "- `scripts/chart.py` draws the chart", ""},
	{"quiet", "The server is started via `scripts/start.sh`.", ""},
	{"quiet", "Refresh the index with `python scripts/index.py`.", ""},
	{"anchored list", fence("", "scripts/\n├── a.py\n├── b.py\n└── sum.py"), "scripts/a.py scripts/b.py"},
	{"anchored list", fence("", "old-name/\n├── SKILL.md\n├── a.py\n├── b.py\n└── sum.py"), "scripts/a.py scripts/b.py"},
	{"quiet", fence("", "shop/\n├── a.py\n├── b.py\n└── sum.py"), "assets/a.py assets/b.py"},
	{"in a named skill", "Use `$tax-rules` and its `references/rates.md`.", "references/a.md"},
	{"shipped folder", "Use `$region` and `references/rates.md`.", "references/a.md"},
	{"quiet", fence("bash", "scripts/release/gate.sh --all"), ""},
	{"quiet", fence("bash", "# See scripts/start.sh for the ports"), ""},
	{"shipped folder", fence("bash", "scripts/release/gate.sh --all"), "scripts/a.py"},

	{"ignored by git", "Use `scripts/key.json`.", "scripts/a.py ../../../.gitignore=key.json"},
	{"shipped folder", "Use `scripts/key.json`.", "scripts/a.py ../../../.gitignore=*.json scripts/.gitignore=!key.json"},
	{"folder ships empty", "Read `assets/music/list.json`.", "assets/music/.gitkeep"},
	{"has a template", "Run `bash scripts/check.sh`.", "templates/scripts/check.sh"},
	{"has a template", "Read `assets/team.json`.", "assets/team.example.json"},
	{"after cd", fence("bash", "cd $ROOT/src") + "\n\nRun `python scripts/a.py`.", "src/scripts/a.py"},
	{"after an assignment", fence("bash", "SKILL_DIR=$ROOT/report/scripts\nbash $SKILL_DIR/sum.sh"), "scripts/sum.sh"},
	{"another folder", fence("bash", "SKILL_DIR=$ROOT/report\nbash $SKILL_DIR/sum.sh"), "scripts/sum.sh"},
	{"in a checkout", fence("bash", "cd webapp\n./scripts/start.sh"), ""},
	{"in a checkout", "Run `git clone https://example.com/tool`, then run `python scripts/convert.py`.", ""},
	{"among a project's commands", fence("bash", "pytest -q\ndocker build .\npython scripts/train.py"), "scripts/a.py"},
	{"copied by an installer", "Read `$SKILL_DIR/assets/a.md`.", "../assets/a.md ../install.sh=report,assets"},
	{"installed or private", fence("bash", "source $SKILL_DIR/venv/bin/activate"), ""},
	{"output", "Save the result to `assets/chart.svg`.", "assets/chart.png"},
	{"output", fence("bash", "python scripts/a.py --output assets/chart.svg"), "scripts/a.py assets/a.png"},
	{"output", "Create the script at `scripts/deploy.sh`.\n\n" + fence("bash", "./scripts/deploy.sh --prod"), ""},
	{"output", "This creates:\n\n- `scripts/build.sh`\n- `scripts/deploy.sh`", ""},
	{"output", "### Backup (scripts/backup.sh)\n\n" + fence("bash", "pg_dump db"), "scripts/a.py"},
	{"output", fence("bash", "cat >scripts/run.sh <<EOF\nEOF\nbash scripts/run.sh"), ""},
	{"output", "将结果保存到 `assets/result.json`。", "assets/a.png"},
	{"output", "`scripts/deploy.sh` を作成してください。", "scripts/a.py"},
	{"forbidden or retired", "Refuse to run `scripts/old.py`.", "scripts/new.py"},
	{"forbidden or retired", "`scripts/old.py` was removed.", "scripts/new.py"},
	{"forbidden or retired", "不要使用 `scripts/old.py`。", ""},
	{"forbidden or retired", "## Roadmap\n\n- `scripts/export.py`", "scripts/a.py"},
	{"optional", "Read `references/local.md` if it exists.", "references/a.md"},
	{"optional", "If the repo has `scripts/test.sh`, run it.", "scripts/a.py"},
	{"example", "Keep helpers apart (e.g. `scripts/rotate.py`).", "scripts/a.py"},
	{"someone else's", "Check your `scripts/build.sh`.", "scripts/a.py"},
	{"someone else's", "From the project root:\n\n" + fence("bash", "python scripts/seed.py"), ""},
	{"sample code", fence("json", `{"command": "bash $SKILL_DIR/scripts/hook.sh"}`), ""},
	{"sample code", fence("", "CRITICAL scripts/helper.py:42"), "scripts/a.py"},
	{"sample code", "```markdown\n```bash\nls\n```\nSee `references/deep.md`.\n```", ""},
	{"in a named skill", "See `references/forms.md` in the pdf-tools skill.", "references/a.md"},
	{"in a named skill", "In costs, run `python scripts/model.py`.", "../costs/SKILL.md ../costs/scripts/model.py"},
	{"in a named skill", "`pdf-tools` スキルの `references/forms.md` を参照。", "references/a.md"},
	{"stand-in name", "Helpers have names of the form `scripts/foo.py`.", "scripts/a.py"},

	{"quiet", "Read `references/<topic>.md`.", ""},
	{"quiet", "Run `python scripts/my_script.py`.", "scripts/a.py"},
	{"quiet", "Run `python ~/.claude/skills/other/scripts/run.py`.", ""},
	{"quiet", "Run `python .claude/skills/other/scripts/run.py`.", ""},
	{"quiet", "Run `python SCRIPTS/a.py`.", "scripts/a.py"},
	{"quiet", "Fill in glossary.md, which becomes GLOSSARY.md.", "glossary.md"},
	{"quiet", "- `a.json`\n- `b.json`\n- `out.json`", "data/a.json data/b.json run.py=out.json"},
	{"quiet", "Run `npx hardhat run scripts/deploy.ts`.", ""},
	{"quiet", fence("bash", `node -e "require('$SKILL_DIR/lib/helpers')"`), "lib/helpers.js"},
	{"quiet", fence("bash", "python {SKILL_HOME}/skills/report/scripts/a.py"), "scripts/a.py"},
	{"quiet", "Source: acme/tools, `team/older/report/SKILL.md`", ""},
	{"quiet", fence("bash", "grep export scripts/site.js"), ""},
	{"quiet", "Django renders `templates/base.html`.", ""},
	{"quiet", "Read `common/terms.md`.", "../../common/terms.md"},
	{"quiet", "Read `../../../../terms.md`.", ""},
}

func decider(m *Mention) string {
	if _, decidedBy := m.judge(Wording); decidedBy != "" {
		return decidedBy
	}
	return "quiet"
}

func TestEachSignalDecidesItsCases(t *testing.T) {
	// A symlink has a scenario.
	tested := map[string]bool{"dangling symlink": true}
	check := func(dir, want, body, files string) {
		tested[want] = true
		mentions := Mentions(openAt(t, dir, "Totals sales.", body, strings.Fields(files)...))
		if len(mentions) == 0 {
			t.Errorf("%q: no path found", body)
		} else if last := mentions[len(mentions)-1]; decider(last) != want {
			t.Errorf("%q: %s was decided by %q, want %q", body, last.Text, decider(last), want)
		}
	}
	for _, test := range judgements {
		check("team/skills/report", test.decidedBy, test.body, test.files)
	}
	check(".claude/skills/report", "project's skill", "Read `.claude/skills/style/SKILL.md`.", "")
	check("skills/skill-creator", "skill about skills", "Keep the schema in `references/schema.md`.", "")
	for _, signal := range signals {
		if !tested[signal.name] {
			t.Errorf("signal %q has no case", signal.name)
		}
	}
	for _, exemption := range exemptions {
		if !tested[exemption.name] {
			t.Errorf("exemption %q has no case", exemption.name)
		}
	}
}

// The words are cues of every kind, and names that might be taken for a skill's subject.
func TestUnrelatedWordsChangeNoVerdict(t *testing.T) {
	words := strings.Split("Electronics|React|Django|SKILL.md|create a skill|pip install x|(optional flags below)|clone|"+
		mayBeAbsent.List()+"|"+examples.List()+"|"+writingVerbs.List()+"|"+otherOwners.List()+"|"+
		removalCues.List()+"|"+authoringWords.List()+"|never|do not|if", "|")
	random := rand.New(rand.NewPCG(1, 2))
	sentence := func() string {
		picked := make([]string, 1+random.IntN(12))
		for i := range picked {
			picked[i] = words[random.IntN(len(words))]
		}
		return "So " + strings.Join(picked, " ") + " there."
	}
	verdicts := func(description, before, body, after, files string) string {
		text := "# Report\n\n" + before + "\n\n## Steps\n\n" + body + "\n\n## More\n\n" + after
		var all []Verdict
		for _, m := range Mentions(openAt(t, "team/skills/report", description, text, strings.Fields(files)...)) {
			if m.Text != "SKILL.md" {
				all = append(all, m.Judge(Doubt))
			}
		}
		return fmt.Sprint(all)
	}
	for _, test := range judgements {
		want := verdicts("Totals sales.", "", test.body, "", test.files)
		for range 10 {
			description, before, after := sentence(), sentence(), sentence()
			if got := verdicts(description, before, test.body, after, test.files); got != want {
				t.Errorf("%q: %q, %q and %q change %s to %s", test.body, description, before, after, want, got)
			}
		}
	}
}

func BenchmarkJudge(b *testing.B) {
	for _, paths := range []int{500, 5000} {
		var body strings.Builder
		for i := range paths {
			fmt.Fprintf(&body, "- Run `python scripts/step%d.py`, then\n", i)
		}
		b.Run(fmt.Sprint(paths), func(b *testing.B) {
			for b.Loop() {
				for _, m := range Mentions(open(b, body.String(), "scripts/a.py")) {
					m.Judge(Wording)
					m.Guess()
				}
			}
		})
	}
}
