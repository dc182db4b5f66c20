package launch_test

import (
	"testing"

	"github.com/skillvet/skillvet/core/internal/launch"
)

func TestFromRoot(t *testing.T) {
	const none = "-"
	for word, want := range map[string]string{
		"${CLAUDE_PLUGIN_ROOT}/a b/c.sh":             "a b/c.sh",
		"$CLAUDE_PLUGIN_ROOT/a.sh":                   "a.sh",
		"${CLAUDE_PLUGIN_ROOT:-.}/a.sh":              "a.sh",
		"${PLUGIN_ROOT:-${CLAUDE_PLUGIN_ROOT}}/a.sh": "a.sh",
		"${extensionPath}":                           "",
		"${CLAUDE_PLUGIN_ROOT}/$NAME.sh":             none,
		"${CLAUDE_PLUGIN_ROOT}/*.sh":                 none,
		"$CLAUDE_PLUGIN_ROOT_DIR/a.sh":               none,
		"${CLAUDE_PLUGIN_ROOT%/*}/a.sh":              none,
		"${CLAUDE_PLUGIN_DATA}/a.sh":                 none,
	} {
		got, ok := launch.FromRoot(word)
		if !ok {
			got = none
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", word, got, want)
		}
	}
}
