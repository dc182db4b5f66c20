package plugin_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/jsondoc"
	"github.com/skillvet/skillvet/core/internal/memfs"
	"github.com/skillvet/skillvet/core/internal/plugin"
	"github.com/skillvet/skillvet/core/internal/tree"
)

func treeOf(files map[string]string) *tree.Tree {
	fsys := memfs.New()
	for name, text := range files {
		if err := fsys.Add(name, 0o644, []byte(text)); err != nil {
			panic(err)
		}
	}
	return tree.New(fsys, ".", true)
}

func TestEachHostReadsTheSameManifestInItsOwnWay(t *testing.T) {
	p := plugin.Read(treeOf(map[string]string{
		".claude-plugin/plugin.json":  `{"name": "sales", "skills": "./extra"}`,
		"extra/one/SKILL.md":          "",
		"extra/group/nested/SKILL.md": "",
		"skills/two/SKILL.md":         "",
	}), ".", ".")
	for host, want := range map[string][]string{
		"claude-code": {"extra/one", "skills/two"},
		"codex":       {"extra/group/nested", "extra/one"},
		"copilot":     {"extra/group/nested", "extra/one"},
	} {
		if loading, _ := p.In(host); !slices.Equal(loading.Skills, want) {
			t.Errorf("%s finds %v, want %v", host, loading.Skills, want)
		}
	}
	if loading, isKnown := p.In("gemini"); loading != nil || !isKnown {
		t.Errorf("gemini: got %v, %v", loading, isKnown)
	}
}

func TestAnInstalledPluginKeepsItsIdentity(t *testing.T) {
	const versions = "home/.claude/plugins/cache/acme/sales"
	files := treeOf(map[string]string{versions + "/1.0.0/commands/a.md": "", versions + "/4f2c9a/commands/a.md": ""})
	for _, dir := range []string{versions + "/1.0.0", versions + "/4f2c9a"} {
		if name := plugin.Read(files, ".", dir).Name(); name != "sales" || plugin.Identity(dir) != versions {
			t.Errorf("%s is %q at %s", dir, name, plugin.Identity(dir))
		}
	}
	if other := "site/plugins/cache/a/b/c"; plugin.Identity(other) != other {
		t.Errorf("%s is taken for an install cache", other)
	}
}

// FuzzRead gives one text to every loader in every role. A problem must point into the text, and its
// fix must leave valid JSON valid.
func FuzzRead(f *testing.F) {
	f.Add(`{"name": "a b", "skills": ["extra", "./extra/one/SKILL.md", "../x", ""], "Agents": "./extra"}`)
	f.Add(`{"hooks": {"preToolUse": [{}], "": [1], "Stop": [{"matcher": "(", "hooks": [{"type": "command"}]}]}}`)
	f.Add(`{"mcpServers": {"a": {"url": "http://a"}, "b": {"type": "stdio", "command": "a b"}}, "name": ""}`)
	f.Add(`{"name": "x", "plugins": [7, {"name": "", "source": "extra", "hooks": [{}]}, {"source": {"sha": 1}},
		{"source": "./", "strict": false, "skills": "."}], "metadata": {"pluginRoot": ".."}}`)
	f.Fuzz(func(t *testing.T, text string) {
		files := map[string]string{"extra/one/SKILL.md": ""}
		for name := range strings.FieldsSeq(`.claude-plugin/plugin.json .claude-plugin/marketplace.json plugin.json
			.codex-plugin/plugin.json .agents/plugins/marketplace.json .cursor-plugin/plugin.json gemini-extension.json
			.cursor-plugin/marketplace.json hooks/hooks.json .mcp.json mcp.json .lsp.json monitors/monitors.json`) {
			files[name] = text
		}
		fsys := treeOf(files)
		var problems []plugin.Problem
		for _, loading := range plugin.Read(fsys, ".", ".").Loadings {
			problems = append(problems, loading.Problems...)
		}
		for _, market := range plugin.Marketplaces(fsys, ".", ".") {
			problems = append(problems, market.Problems()...)
		}
		text = diag.NewSource(text).Text
		_, err := jsondoc.Parse(text)
		for _, problem := range problems {
			if problem.Span.Start > problem.Span.End || problem.Span.End > len(text) || problem.Message == "" {
				t.Fatalf("malformed problem %+v", problem)
			}
			if err == nil && problem.Fix != nil && len(problem.Fix.Edits) > 0 {
				edit := problem.Fix.Edits[0]
				if _, err := jsondoc.Parse(text[:edit.Span.Start] + edit.Text + text[edit.Span.End:]); err != nil {
					t.Fatalf("the fix of %+v breaks the file: %v", problem, err)
				}
			}
		}
	})
}

func BenchmarkMarketplace(b *testing.B) {
	for _, count := range []int{100, 1000} {
		files, entries := map[string]string{}, make([]string, count)
		for i := range entries {
			entries[i] = fmt.Sprintf(`{"name": "p%d", "source": "./p%d"}`, i, i)
			files[fmt.Sprintf("p%d/.claude-plugin/plugin.json", i)] = fmt.Sprintf(`{"name": "p%d"}`, i)
		}
		files[".claude-plugin/marketplace.json"] = `{"plugins": [` + strings.Join(entries, ",") + "]}"
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			for b.Loop() {
				plugin.Marketplaces(treeOf(files), ".", ".")[0].Problems()
			}
		})
	}
}
