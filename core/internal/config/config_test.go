package config

import (
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/skillvet/skillvet/core/internal/lint"
	"github.com/skillvet/skillvet/core/internal/rules"
)

func TestMistakesAreFoundOnTheirLine(t *testing.T) {
	for _, c := range []struct{ text, want string }{
		{"zzz = 1\n\naaa = 1", `1: unknown key "zzz"; use one of ` + strings.Join(topKeys, ", ")},
		{`baseline = "../b.json"`, `1: "../b.json" is not a file in or below this one's folder, written with "/"`},
		{`strict = "yes"`, `1: strict must be true or false, not the text "yes"`},
		{"# note\r\n\r\npreset = []", `3: unknown key "preset"; did you mean presets?`},
		{"\n[rule.broken-link]", `2: unknown key "rule"; did you mean rules?`},
		{"[rules]\n\n\"empty-body\" = { min = -1 }", `3: min must be from 0 to 2147483647, not -1`},
		{"[rules]\nbroken-link = \"off\"", `2: broken-link must be a table; write broken-link.severity = "off"`},
		{"[rules]\nbroken-link = false", `2: broken-link must be a table, not false`},
		{"[rules.broken-link]\nseverity = 2", `2: severity must be text in quotes, not 2`},
		{"[rules.broken-link]\neverywhere = \"yes\"", `2: everywhere must be true or false, not the text "yes"`},
		{"[rules.unknown-key]\nallow = [\n\"a\",\n1,\n]", `4: each item of allow must be text in quotes, not 1`},
		{
			"[rules.safety]\nseverity = \"off\"",
			`1: "safety" is a family; name each of its rules, which "skillvet rules safety" lists`,
		},
		{"rules.empty-body.min = 1\nrules.empty-body.min = 2", `2: invalid TOML: key min is already defined`},
		{"[overrides]", `1: overrides must be a list of tables, each opened by [[overrides]], not a table`},
		{"[[overrides]]\npaths = [\"a\"]\n[[overrides]]", `3: this override has no "paths"`},
		{"[[overrides]]\npath = [\"a\"]", `2: unknown key "path"; did you mean paths?`},
		{
			"overrides = [\n{paths = [\"a\"]},\n{paths = [\"[a\"]},\n]",
			`3: pattern "[a" has a bracket or brace without its partner`,
		},
		{`exclude = ['vendor\old']`, `1: pattern "vendor\old" has a backslash; separate folders with "/"`},
		{`exclude = ["!vendor"]`, `1: pattern "!vendor" starts with "!", and patterns cannot be negated`},
		{`exclude = ["a/../../b"]`, `1: pattern "a/../../b" leads out of the folder that it starts from`},
		{"hosts = [\"codex\",\n\"gemnii\"]", `2: unknown host "gemnii"; did you mean gemini?`},
		{
			"[rules.hardcoded-name]\nexempt_paths = [\"[a\"]",
			`2: pattern "[a" has a bracket or brace without its partner`,
		},
		{
			"[rules.missing-section]\nsections = [\"Overview\"]",
			`2: each item of sections must be a table, not the text "Overview"`,
		},
		{`exclude = [""]`, `1: a pattern is empty`},
	} {
		if _, err := parse("f", c.text); err == nil || err.Error() != "f:"+c.want {
			t.Errorf("%q gave %v, want %s", c.text, err, c.want)
		}
	}
}

func TestEveryOptionTakesItsOwnDefault(t *testing.T) {
	for _, rule := range rules.All() {
		if rule.Options == nil {
			continue
		}
		for _, newline := range []string{"", "\n"} {
			text := "[rules." + rule.Name + "]\n"
			for _, option := range rule.ListOptions() {
				text += option.Name + " = " + option.TOML(newline) + "\n"
			}
			settings, err := Parse(rule.Name, text)
			if err != nil {
				t.Fatal(err)
			}
			read := lint.Rule{Options: settings[rule.Name].Options}
			if !reflect.DeepEqual(read.ListOptions(), rule.ListOptions()) {
				t.Errorf("%s reads as %v", text, read.Options)
			}
		}
	}
}

func TestEveryAliasNamesRulesAndSwitchesThatExist(t *testing.T) {
	for alias := range aliases {
		changes, err := ignore(alias)
		if err != nil {
			t.Errorf("%s: %v", alias, err)
		}
		for _, c := range changes {
			if c.options != nil && with(lint.Settings{}, []change{c})[c.rule.Name].Options == c.rule.Options {
				t.Errorf("%s leaves the options of %s as they were", alias, c.rule.Name)
			}
		}
	}
}

func TestASharedBaseDoesNotUndoAnEarlierPreset(t *testing.T) {
	settings, err := Resolve("compact", "house")
	if got := settings["body-too-long"].Severity.String(); err != nil || got != "warning" {
		t.Errorf("body-too-long is %s, %v", got, err)
	}
}

func TestPatternsCoverWhatIsBelowThem(t *testing.T) {
	for _, test := range []struct {
		pattern, path string
		want          bool
	}{
		{"vendor", "vendor/a/SKILL.md", true},
		{"vendor/**", "vendor", true},
		{"/vendor/", "vendor/a", true},
		{"vendor", "vendored", false},
		{"vendor", "skills/vendor", false},
		{"**/vendor", "skills/vendor/a", true},
		{"**/*.md", "a.md", true},
		{"skills/*.md", "skills/a/b.md", false},
		{"skills/{a,b}", "skills/b/SKILL.md", true},
		{"Vendor", "vendor", false},
		{".", "skills", true},
		{"caf\u00e9", "cafe\u0301/SKILL.md", true},
	} {
		pattern, err := Glob(test.pattern)
		if got := (globs{pattern}).match(test.path); err != nil || got != test.want {
			t.Errorf("%q on %q gave %t, %v", test.pattern, test.path, got, err)
		}
	}
}

func TestClaimPatterns(t *testing.T) {
	for _, test := range []struct {
		pattern, claim string
		want           bool
	}{
		{"docs/*", "docs/a/b.md", true},
		{"docs/*", "./docs/a.md", false},
		{"a.md", "aXmd", false},
		{"caf?", "café", true},
		{"v[0-9]", "v7", true},
		{"v[!0-9]", "v7", false},
		{"[]a]", "]", true},
		{"[^a]", "b", false},
		{"[a", "[a", true},
		{"[", "[", true},
		{"[!]", "[!]", true},
		{`${DIR}\{a,b}`, `${DIR}\{a,b}`, true},
	} {
		matches, err := ClaimMatcher([]string{test.pattern})
		if err != nil || matches(test.claim) != test.want {
			t.Errorf("%q on %q is not %t: %v", test.pattern, test.claim, test.want, err)
		}
	}
}

// Any text is a layer that can be applied, or gets an error on one of its lines.
func FuzzParse(f *testing.F) {
	f.Add("presets = [\"spec\"]\nexclude = [\"a/**\"]\n[rules.empty-body]\nmin = 1\n")
	f.Add("[[overrides]]\npaths = [[1], {a = 2}]\n[overrides.rules.unknown-key]\nknown = [\"a\"]\n")
	f.Add("rules.broken-link = {severity = 1979-05-27}")
	position := regexp.MustCompile(`^f:(\d+): `)
	f.Fuzz(func(t *testing.T, text string) {
		_, err := Parse("f", text)
		if err == nil {
			return
		}
		match := position.FindStringSubmatch(err.Error())
		if match == nil {
			t.Fatalf("no position in %q", err)
		}
		if line, _ := strconv.Atoi(match[1]); line < 1 || line > strings.Count(text, "\n")+1 {
			t.Errorf("no such line: %v", err)
		}
	})
}
