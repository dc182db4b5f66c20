package markdown

import (
	"slices"
	"testing"
)

func TestAnchorsAreGitHubs(t *testing.T) {
	for text, want := range map[string][]string{
		"# Step 1\n# Step\n# Step\n# Step\n": {"step-1", "step", "step-2", "step-3"},
		"# Step\n# Step\n# Step 1\n":         {"step", "step-1", "step-1-1"},
		"# ![logo](a.png) Title\n":           {"-title"},
		"# Title [![build](a.svg)](b)  #\n":  {"title-"},
		"#   Title  \n\n  Other  \n---\n":    {"title", "other"},
	} {
		document, err := Parse(text, 0)
		if err != nil {
			t.Fatal(err)
		}
		if got := document.Anchors().Headings; !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
