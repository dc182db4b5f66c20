package doctor

import (
	"fmt"
	"io/fs"
	"path"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/skillvet/skillvet/core/internal/hosts"
	"github.com/skillvet/skillvet/core/internal/tree"
)

// examine runs in the folder "app", with "home" as the home folder. A text that starts with "->" is a symlink.
func examine(tb testing.TB, files map[string]string, options Options) *Report {
	tb.Helper()
	disk := fstest.MapFS{"app/.git/HEAD": {}}
	for name, text := range files {
		disk[name] = &fstest.MapFile{Data: []byte(text)}
		if target, isLink := strings.CutPrefix(text, "->"); isLink {
			disk[name] = &fstest.MapFile{Data: []byte(target), Mode: fs.ModeSymlink}
		}
	}
	options.ContextTokens = hosts.DefaultContextTokens
	report, err := Examine(Machine{
		Tree: tree.New(disk, "app", false), Home: "home", Getenv: func(string) string { return "" },
		Path: func(written string) string {
			if !path.IsAbs(written) {
				written = "/app/" + written
			}
			return path.Clean("." + path.Clean(written))
		},
	}, options)
	if err != nil {
		tb.Fatal(err)
	}
	return report
}

func skillFile(name string) string {
	return "---\nname: " + name + "\ndescription: Totals a sales export.\n---\nBody\n"
}

func TestUninformativeDescriptions(t *testing.T) {
	for description, want := range map[string]bool{
		"TODO": true, "tbd.": true, "...": true, "[TODO: Complete this]": true, "TODO - later": true,
		"todo write this": true, "Sales report": true, "<what it does>": true, "{{ description }}": true,
		"A brief description of what this skill does": true,

		"Todo lists for a team": false, "TODO comments, counted by owner": false, "Description of each table": false,
		"Description: totals sales": false, "<b> and <i> become Markdown <too>": false, "销售报告": false,
	} {
		if got := isUninformative(description, "sales-report"); got != want {
			t.Errorf("%q: got %t", description, got)
		}
	}
}

func TestLayouts(t *testing.T) {
	const installed = `{"plugins": {"docs@shop": [{"installPath": "/home/.claude/plugins/cache/shop/docs/1"}]}}`
	const cache = "home/.claude/plugins/cache/shop/docs/1/"
	for name, c := range map[string]struct {
		host  string
		files map[string]string
		// want is each skill's name and status.
		want string
	}{
		"a linked skills folder": {hosts.ClaudeCode, map[string]string{
			"app/.claude/skills": "->../.agents/skills", "app/.agents/skills/a/SKILL.md": skillFile("a"),
		}, "a offered;"},
		"a home folder of links": {hosts.ClaudeCode, map[string]string{
			"home/.claude": "->../dotfiles/claude", "dotfiles/claude/skills/a": "->/store/a", "store/a/SKILL.md": skillFile("a"),
		}, "a offered;"},
		"a linked group at home": {hosts.Codex, map[string]string{
			"home/.agents/skills/group": "->/store", "store/a/SKILL.md": skillFile("a"),
		}, "a offered;"},
		"a linked file at home": {hosts.Codex, map[string]string{
			"home/.agents/skills/a/SKILL.md": "->/store/a.md", "store/a.md": skillFile("a"),
		}, "a not-offered;"},
		"a project's link to a file elsewhere": {hosts.Gemini, map[string]string{
			"app/.gemini/skills/a/SKILL.md": "->/store/a.md", "store/a.md": skillFile("private"),
		}, "a unknown;"},
		"a file in the skills folder hides the rest": {hosts.Copilot, map[string]string{
			"app/.github/skills/SKILL.md": skillFile("root"), "app/.github/skills/a/SKILL.md": skillFile("a"),
		}, "root offered;a not-offered;"},
		"a folder that is not trusted": {hosts.Gemini, map[string]string{
			"app/.gemini/skills/a/SKILL.md":    skillFile("a"),
			"home/.gemini/trustedFolders.json": `{"/": "TRUST_FOLDER", "/app": "DO_NOT_TRUST"}`,
		}, "a not-offered;"},
		"the administrator's skill wins": {hosts.ClaudeCode, map[string]string{
			"home/.claude/skills/a/SKILL.md": skillFile("own"), "etc/claude-code/.claude/skills/a/SKILL.md": skillFile("set"),
		}, "set offered;own not-offered;"},
		"no room for a name": {hosts.Codex, map[string]string{
			"app/.agents/skills/a/SKILL.md": skillFile("a"), "home/.codex/config.toml": "skills.max_context_tokens = 5",
		}, "a limited;"},
		"room for a name, and descriptions are not listed": {hosts.Codex, map[string]string{
			"app/.agents/skills/a/SKILL.md": skillFile("a"), "home/.codex/config.toml": "skills.max_context_tokens = 11",
		}, "a offered;"},
		"a plugin in the skills folder": {hosts.ClaudeCode, map[string]string{
			"home/.claude/skills/kit/.claude-plugin/plugin.json": `{"name": "kit"}`,
			"home/.claude/skills/kit/skills/a/SKILL.md":          skillFile("a"),
		}, "a offered;"},
		"one of two plugins in a marketplace's folder": {hosts.ClaudeCode, map[string]string{
			"home/.claude/plugins/installed_plugins.json": installed,
			cache + ".claude-plugin/marketplace.json": `{"name": "shop", "owner": {"name": "o"}, "plugins": [
				{"name": "docs", "source": "./", "strict": false, "skills": ["./skills/a"]},
				{"name": "other", "source": "./", "strict": false, "skills": ["./skills/b"]}]}`,
			cache + "skills/a/SKILL.md": skillFile("a"), cache + "skills/b/SKILL.md": skillFile("b"),
		}, "a offered;"},
		"a plugin whose skills folder is the project's": {hosts.ClaudeCode, map[string]string{
			"home/.claude/plugins/installed_plugins.json": `{"plugins": {"kit@shop": [{"installPath": "/app/.claude"}]}}`,
			"app/.claude/.claude-plugin/plugin.json":      `{"name": "kit"}`,
			"app/.claude/skills/a/SKILL.md":               skillFile("a"), "app/.claude/skills/README.md": "Skills",
		}, "a offered;"},
		"a plugin that is off by default": {hosts.ClaudeCode, map[string]string{
			"home/.claude/plugins/installed_plugins.json": installed, cache + "skills/a/SKILL.md": skillFile("a"),
			cache + ".claude-plugin/plugin.json": `{"name": "docs", "defaultEnabled": false}`,
		}, "a not-offered;"},
	} {
		got := ""
		for _, s := range examine(t, c.files, Options{Hosts: []string{c.host}}).Skills {
			got += s.Name + " " + s.Hosts[c.host].Status.String() + ";"
		}
		if got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

// FuzzSettings checks that no settings file makes the examination fail, or withholds a skill without a reason.
func FuzzSettings(f *testing.F) {
	f.Add(`{"skillOverrides": {"a": "off"}, "permission": {"skill": "deny"}, "skills": {"paths": ["~/"]}} // note`)
	f.Add(`{"plugins": {"a@b": [{"installPath": ".."}]}, "enabledPlugins": {"a@b": false}, "a": {"overrides": ["!["]}}`)
	f.Add("[[skills.config]]\npath = '..'\nenabled = false\n")
	f.Fuzz(func(t *testing.T, text string) {
		files := map[string]string{"home/.agents/skills/a/SKILL.md": skillFile("a"), "app/.claude/skills/a/SKILL.md": text}
		for _, name := range []string{
			".claude/settings.json", ".claude/plugins/installed_plugins.json", ".codex/config.toml",
			".gemini/settings.json", ".gemini/trustedFolders.json", ".copilot/settings.json", ".openclaw/openclaw.json",
			".config/Code/User/settings.json", ".config/opencode/opencode.json",
		} {
			files["home/"+name] = " " + text
		}
		for _, s := range examine(t, files, Options{}).Skills {
			for host, verdict := range s.Hosts {
				if verdict.Status != Offered && len(verdict.Reasons) == 0 {
					t.Errorf("%s gives no reason", host)
				}
			}
		}
	})
}

func BenchmarkExamine(b *testing.B) {
	files := map[string]string{"home/.claude/settings.json": "{}", "home/.codex/config.toml": ""}
	for i := range 200 {
		files[fmt.Sprintf("home/.agents/skills/s%d/SKILL.md", i)] = skillFile(fmt.Sprint("s", i))
	}
	for b.Loop() {
		examine(b, files, Options{})
	}
}

func TestHostHomesComeFromTheProfiles(t *testing.T) {
	const want = ".agents .claude .codex .copilot .cursor .gemini .github .opencode"
	if got := strings.Join(hostHomes(), " "); got != want {
		t.Errorf("got %s", got)
	}
}
