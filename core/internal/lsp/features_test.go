package lsp

import (
	"slices"
	"strings"
	"testing"
)

const main = "a/SKILL.md"

// applyAction applies the action whose title starts so, as offered on a line, and returns the new text.
func applyAction(c *client, text string, line int, title string) string {
	c.Helper()
	var actions []codeAction
	c.change(main, object{"text": text})
	c.ask("codeAction", main, position{Line: line}, &actions)
	i := slices.IndexFunc(actions, func(a codeAction) bool { return strings.HasPrefix(a.Title, title) })
	if i < 0 {
		c.Fatalf("no %q among %+v for %q", title, actions, text)
	}
	text = apply(text, actions[i].Edit.Changes[uri(main)])
	c.change(main, object{"text": text})
	return text
}

func TestFixes(t *testing.T) {
	c := startClient(t, disk(main, skill("a", "")))
	c.open(main, "")
	const broken = "---\r\nname: a\r\ndescription: 😀 Use when: due.\r\nallowed_tools: Read\r\n---\r\n" + body
	quoted := strings.Replace(broken, "😀 Use when: due.", `"😀 Use when: due."`, 1)
	if got := applyAction(c, broken, 2, "Fix: "); got != quoted {
		t.Errorf("got %q", got)
	}
	misspelt := "\r\n" + strings.Replace(broken, "allowed_tools: Read", "licence: MIT", 1)
	want := strings.Replace(quoted, "allowed_tools: Read", "license: MIT", 1)
	if got := applyAction(c, misspelt, 0, "Fix all"); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestSilencingLeavesNothingToReport(t *testing.T) {
	c := startClient(t, disk(main, skill("a", ""), "a/scripts/total.py", ""))
	c.open(main, "")
	for text, line := range map[string]int{
		skill("a", "\nSee\n[it](gone.md) first.\n"):                              7,
		skill("a", "\n| a |\n|---|\n| [it](gone.md) |\n"):                        8,
		skill("a", "\n## See [it](gone.md)\n"):                                   6,
		skill("a", "\n1. Run:\n\n   ```sh\n   python scripts/totl.py\n   ```\n"): 9,
		strings.ReplaceAll(skill("other", ""), "\n", "\r\n"):                     1,
		"---\nname: a\n---\n" + body:                                             0,
		body:                                                                     0,
	} {
		silenced := applyAction(c, text, line, "Silence")
		if c.settle(); len(c.shown[uri(main)]) > 0 {
			t.Errorf("%q still gives %+v", silenced, c.shown[uri(main)])
		}
	}
	var actions []codeAction
	c.change(main, object{"text": skill("a", "\U000E0068\U000E0069")})
	c.expect(main, "hidden-text 5:0-4")
	if c.ask("codeAction", main, position{Line: 5}, &actions); len(actions) > 0 {
		t.Errorf("a safety finding has the actions %+v", actions)
	}
}

func TestCompletionHoverAndDefinition(t *testing.T) {
	c := startClient(t, disk(main, skill("a", ""), "a/scripts/total.py", "print()", "a/my notes.md", ""))
	const text = "---\r\nname: a\r\nallo\r\neffort: \r\n---\r\n" +
		"😀 Run `scripts/total.py` and `${CLAUDE_SKILL_DIR}/scr`.\r\n[a](my"
	c.open(main, text)
	for at, want := range map[position]string{
		{2, 4}: "\nallowed-tools: \r", {3, 8}: "effort: high\r", {5, 54}: "DIR}/scripts/total.py`", {6, 6}: "(my%20notes.md",
	} {
		var items []completion
		c.ask("completion", main, at, &items)
		if !slices.ContainsFunc(items, func(item completion) bool {
			return strings.Contains(apply(text, []textEdit{item.TextEdit}), want)
		}) || slices.ContainsFunc(items, func(item completion) bool { return item.Label == "name" }) {
			t.Errorf("at %v: got %+v", at, items)
		}
	}
	for at, want := range map[position]string{{3, 2}: "Read by Claude Code", {5, 10}: "a/scripts/total.py (7 bytes)"} {
		var got hover
		if c.ask("hover", main, at, &got); !strings.Contains(got.Contents.Value, want) {
			t.Errorf("at %v: got %+v", at, got)
		}
	}
	for at, want := range map[position]string{{5, 10}: uri("a/scripts/total.py"), {5, 4}: ""} {
		var got location
		if c.ask("definition", main, at, &got); got.URI != want {
			t.Errorf("at %v: got %+v", at, got)
		}
	}
}
