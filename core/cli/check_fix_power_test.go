package cli_test

import (
	"flag"
	"fmt"
	"strings"
	"testing"

	"go.yaml.in/yaml/v4"
	"pgregory.net/rapid"
)

// guardLines restrain a skill, each in the way that its key and value say.
var guardLines = [][2]string{
	{"disable-model-invocation", "true"},
	{"disable-model-invocation", "*yes"},
	{"user-invocable", "false"},
	{"disallowed-tools", "Write"},
	{"disallowed-tools", "*write"},
}

// misspelt is a key as people mistype it, or mean its opposite.
func misspelt(t *rapid.T, key string) string {
	prefix := rapid.SampledFrom([]string{"", "", "", "no-", "un", "not_", "_", "x-"}).Draw(t, "prefix")
	return prefix + rapid.SampledFrom([]string{
		key, strings.ReplaceAll(key, "-", "_"), strings.ReplaceAll(key, "-", ""), key[:len(key)-1],
		strings.ToUpper(key[:1]) + key[1:],
	}).Draw(t, "spelling")
}

// TestNoFixAddsAGrantOrDropsAGuard writes a faulty description beside one grant and one guard. What YAML
// reads after the fix is held against what was written, which the test knows without parsing.
func TestNoFixAddsAGrantOrDropsAGuard(t *testing.T) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "600"} {
		setting := flag.Lookup(name)
		if before := setting.Value.String(); before == setting.DefValue {
			t.Cleanup(func() { _ = setting.Value.Set(before) })
			_ = setting.Value.Set(value)
		}
	}
	mended := 0
	rapid.Check(t, func(t *rapid.T) {
		pick := func(label string, choices ...string) string { return rapid.SampledFrom(choices).Draw(t, label) }
		description := pick("description", " Totals", " Use when: due", " Posts to #sales", " [beta] Totals",
			"\n  Use when: due")
		guard := rapid.SampledFrom(guardLines).Draw(t, "guard")
		guardKey, lead := guard[0], pick("lead", "\n", "\n", "\n  ", " ")
		if rapid.Bool().Draw(t, "misspell the guard") {
			guardKey = misspelt(t, guardKey)
		}
		grantKey := pick("grant", "allowed-tools", misspelt(t, "allowed-tools"))
		tools := pick("tools", "Bash", "Bash(a: b)", "Bash(a: b) #old Edit")
		nested := pick("nested", "", "metadata:\n  tool: *write\n  note: a: b\n")
		before := "---\nname: a\nx-flag: &yes true\nx-tool: &write Write\ndescription:" + description + lead +
			guardKey + ": " + guard[1] + "\n" + grantKey + ": " + tools + "\n" + nested + "---\nBody\n"

		after := fixed(before)
		var read map[string]any
		if after == before || yaml.Unmarshal([]byte(strings.Split(after, "---\n")[1]), &read) != nil {
			return
		}
		mended++
		granted := fmt.Sprint(read["allowed-tools"])
		if grantKey != "allowed-tools" && read["allowed-tools"] != nil || strings.Contains(granted, "Edit") {
			t.Fatalf("a grant was added:\n%s\n%s", before, after)
		}
		want := strings.NewReplacer("*yes", "true", "*write", "Write").Replace(guard[1])
		if lead == "\n" && guardKey == guard[0] && fmt.Sprint(read[guardKey]) != want {
			t.Fatalf("a guard changed its value:\n%s\n%s", before, after)
		}
		isRecognisable := strings.HasPrefix(strings.ToLower(guardKey), guard[0][:4])
		if text, _ := read["description"].(string); isRecognisable && strings.Contains(text, guardKey) {
			t.Fatalf("a guard became part of the description:\n%s\n%s", before, after)
		}
		if metadata, ok := read["metadata"].(map[string]any); ok && metadata["tool"] != "Write" {
			t.Fatalf("an alias became text:\n%s\n%s", before, after)
		}
	})
	if mended < 50 {
		t.Errorf("only %d files were mended, so the test shows little", mended)
	}
}
