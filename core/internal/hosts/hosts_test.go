package hosts

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

func survey(t *testing.T, files map[string]string, context int, names ...string) *Report {
	t.Helper()
	disk := fstest.MapFS{}
	for name, text := range files {
		disk[name] = &fstest.MapFile{Data: []byte(text)}
	}
	found, err := unit.Discover(tree.New(disk, ".", false), []string{"."}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return Survey(found, Named(names), context)
}

func withKeys(yaml string) string { return "---\nname: a\n" + yaml + "\n---\nBody\n" }

// TestVerdicts holds what the hosts' own parsers do; Codex's column is from its source and its program.
// Each letter is
// the first of a status.
func TestVerdicts(t *testing.T) {
	const sound = "description: Totals"
	order := []string{"codex", "gemini", "vscode", "opencode", "openclaw", "npx-skills"}
	for text, want := range map[string]string{
		withKeys(sound): "llllll",
		withKeys(sound + "\nmetadata: {\n  \"a\": 1\n}"):           "llllll",
		withKeys("description: Totals.  # note"):                   "llllll",
		withKeys("description: When: due"):                         "llllls",
		withKeys("description: Use when:"):                         "slllls",
		withKeys("description: When: due\n  or late"):              "slllss",
		withKeys("description: Totals\n  use when: due"):           "sldsss",
		withKeys("description: Totals\nby region"):                 "sddsss",
		withKeys("description: [beta] Totals"):                     "lldsls",
		withKeys("description: `sum` totals"):                      "lllsls",
		withKeys("description: **Sum** totals"):                    "sllsls",
		withKeys("description: 'It's due'"):                        "sldsls",
		withKeys("description: \"Totals\nby region\""):             "llllss",
		withKeys("description:\n  Use when: due"):                  "sldsds",
		withKeys("description: Posts to #sales"):                   "dddddd",
		withKeys("description: #1 in sales"):                       "sldsls",
		withKeys("description:"):                                   "sddsss",
		withKeys("description: ''"):                                "sdddss",
		withKeys("description:Totals"):                             "sldsss",
		withKeys("description: Reads <b>"):                         "lldlll",
		withKeys(sound + "\nwhen_to_use: When: due"):               "llllss",
		withKeys(sound + "\nsummary: When: due"):                   "llllls",
		withKeys(sound + "\nargument-hint: <when: 7d>"):            "lllsss",
		withKeys(sound + "\nmetadata:\n  note: a: b"):              "lllsss",
		withKeys(sound + "\nglobs: **/*.go"):                       "sllsss",
		withKeys(sound + "\nmetadata:\n\tk: v"):                    "slllss",
		withKeys(sound + "\ntags:\n\t- v"):                         "sllsss",
		withKeys(sound + "\nmetadata: text"):                       "slllll",
		withKeys(sound + "\nmetadata:\n  internal: true"):          "llllls",
		withKeys(sound + "\n" + sound):                             "sdlsss",
		withKeys(sound + "\nlicense: a\nlicense: b"):               "lllsss",
		"\uFEFF" + withKeys(sound):                                 "ssdlll",
		"\uFEFF" + withKeys("description: When: due"):              "ssdsls",
		"---\n" + withKeys(sound):                                  "sldssl",
		"---\nname:a\n" + sound + "\n---\n":                        "sldsss",
		withKeys(sound + "\nmetadata:\n\tk: v\n  j: w"):            "sllsss",
		" " + withKeys(sound):                                      "lsdsss",
		"---\nname: \"a\"\ndescription: When: due\n---\n":          "ldllls",
		"---\nname: a/b\n" + sound + "\n---\n":                     "lddlll",
		"---\nname:\n" + sound + "\n---\n":                         "ldlsls",
		"---\t\nname: a\n" + sound + "\n---\n":                     "lsllls",
		"---\nname: a\n" + sound + "\n--- \nBody\n":                "ldllll",
		"---\nname: a\n" + sound + "\n----\nBody\n":                "sddlsl",
		"---\nname: a\n" + sound + "\n":                            "ssddss",
		"---\nname: a\n" + sound + "\n\n# T\n\nProse\n":            "ssdsss",
		"---\nname: a\n" + sound + "\n\n# T\n\nProse\n\n---\nMore": "sddsss",
		"---yaml\nname: a\n" + sound + "\n---\n":                   "ssdlss",
		"---\rname: a\r" + sound + "\r---\r":                       "sslsls",
	} {
		row, got := survey(t, map[string]string{"a/SKILL.md": text}, DefaultContextTokens, order...).Skills[0], ""
		for _, host := range order {
			got += row.Hosts[host].Status.String()[:1]
		}
		if got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestUploadTakes200Files(t *testing.T) {
	files := map[string]string{"a/SKILL.md": withKeys("description: Totals"), "a/node_modules/left-out": ""}
	for count := 2; count <= 201; count++ {
		files[fmt.Sprint("a/data/", count)] = ""
		if count < 200 {
			continue
		}
		if status := survey(t, files, DefaultContextTokens, ClaudeAI).
			Skills[0].Hosts[ClaudeAI].Status; (status == Skipped) != (count > 200) {
			t.Errorf("%d files: got %s", count, status)
		}
	}
}

func TestBudget(t *testing.T) {
	file := func(name, more string, length int) string {
		return "---\nname: " + name + "\n" + more + "description: " + strings.Repeat("é", length) + "\n---\n"
	}
	files := map[string]string{
		"a/SKILL.md": file("a", "when_to_use: Now\n", 55), "copy/a/SKILL.md": file("a", "", 55),
		"long/SKILL.md":                  file("long", "", 2000),
		"manual/SKILL.md":                file("manual", "disable-model-invocation: true\n", 500),
		".claude/skills/x/deep/SKILL.md": file("deep", "", 500),
	}
	// Each entry is "- name: description\n", and 1% of the context is 4 characters for every 100 tokens.
	costs := []Cost{{"long", 5 + 4 + 1536}, {"a", 5 + 1 + 55 + 3}}
	used := costs[0].Cost + costs[1].Cost
	for context, overflows := range map[int]bool{used * 25: false, used*25 - 1: true} {
		got := survey(t, files, context, ClaudeCode).Budgets[0]
		if got.Used != used || !slices.Equal(got.Largest, costs) || got.Overflows != overflows || !got.Estimate {
			t.Errorf("context %d: got %+v", context, got)
		}
	}
}

func TestEveryFactHasASourceAndCanApply(t *testing.T) {
	for _, host := range All() {
		for i := range host.Facts {
			fact := &host.Facts[i]
			if fact.Source == nil || fact.Source.Version == "" || fact.Status != Loads && fact.Effect == "" {
				t.Errorf("%s: fact %d lacks a source, a version or an effect", host.Name, i)
			}
			for _, fault := range fact.Faults {
				if usualAdvice[fault] == "" {
					t.Errorf("%s has no advice", fault.Name)
				}
				if host.lookUp(&Problem{Fault: fault, Traits: fact.When, Amount: fact.Over + 1}) != fact {
					t.Errorf("%s: an earlier fact hides fact %d on %s", host.Name, i, fault.Name)
				}
			}
		}
	}
	if all := Parked<<1 - 1; len(all.Words()) != len(fmt.Sprintf("%b", all)) {
		t.Error("a trait has no words")
	}
}

// FuzzSurvey checks that no text makes classification fail, or gives a status without a reason.
func FuzzSurvey(f *testing.F) {
	for _, seed := range []string{
		withKeys("description: > <a>"), withKeys("description: \"a\nb\"\n\tk: [\nname: b"),
		"---\nname: 1\n----x", "\xff---\n",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for host, verdict := range survey(t, map[string]string{"a/SKILL.md": text}, DefaultContextTokens,
			Names()...).Skills[0].Hosts {
			if verdict.Status != Loads && len(verdict.Reasons) == 0 {
				t.Errorf("%s gives no reason", host)
			}
		}
	})
}

func TestBudgetLeavesOutWhatAHostReadsAsDisabled(t *testing.T) {
	files := map[string]string{"a/SKILL.md": withKeys("description: Totals\ndisable-model-invocation: yes")}
	budgets := survey(t, files, DefaultContextTokens, ClaudeCode, "vscode").Budgets
	if budgets[0].Skills != 0 || budgets[1].Skills != 1 {
		t.Errorf("Claude Code lists %d skills and VS Code %d, want 0 and 1", budgets[0].Skills, budgets[1].Skills)
	}
}

func TestCodexCountsBytesOfWhatItLists(t *testing.T) {
	files := map[string]string{
		"a/SKILL.md": withKeys("description: 漢字"),
		"b/SKILL.md": "---\nname: b\ndescription: Totals\n---\n", "b/agents/openai.yaml": notImplicit,
		"c/SKILL.md": "---\nname: c\ndescription: Totals\n---\n", "c/agents/openai.yaml": "policy:\n  products: [atlas]",
	}
	got := survey(t, files, DefaultContextTokens, Codex).Budgets[0]
	const line = "- a: 漢字 (file: a/SKILL.md)\n"
	if got.Skills != 1 || got.Unit != "bytes" || got.Used != len(line) || got.WithoutDescriptions != len(line)-len("漢字") {
		t.Errorf("got %+v", got)
	}
}

func TestWhatStandsAroundASkill(t *testing.T) {
	sized := func(size int) string {
		text := withKeys("description: Totals")
		return text + strings.Repeat("x", size-len(text))
	}
	const standard = `{"$schema": "https://agent-plugins.org/schemas/1.0.0/plugin.schema.json", "name": "p"}`
	for name, c := range map[string]struct {
		host, skill, otherName, otherText string
		want                              Status
	}{
		"at Codex's limit":      {Codex, sized(8000), "plugin.json", standard, Loads},
		"past Codex's limit":    {Codex, sized(8001), "plugin.json", standard, Degraded},
		"in another manifest":   {Codex, sized(8001), "plugin.json", `{"name": "p"}`, Loads},
		"below a root skill":    {"npx-skills", sized(99), "SKILL.md", sized(99), Skipped},
		"below a root page":     {"npx-skills", sized(99), "SKILL.md", "# Skills", Loads},
		"a name without ASCII":  {"npx-skills", "---\nname: 销售\ndescription: Totals\n---\n", "x", "", Degraded},
		"a name with some":      {"npx-skills", "---\nname: 销售-2\ndescription: Totals\n---\n", "x", "", Loads},
		"a folder beyond ASCII": {ClaudeAI, sized(99), "skills/a/données/x.md", "", Skipped},
		"a space in a file":     {ClaudeAI, sized(99), "skills/a/x y.md", "", Loads},
	} {
		rows := survey(t, map[string]string{"skills/a/SKILL.md": c.skill, c.otherName: c.otherText},
			DefaultContextTokens, c.host).Skills
		if got := rows[len(rows)-1].Hosts[c.host]; got.Status != c.want {
			t.Errorf("%s: got %+v, want %s", name, got, c.want)
		}
	}
}
