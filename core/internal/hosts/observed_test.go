package hosts

import (
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// edgeCase is one skill, and what three programs were seen to do with it.
type edgeCase struct {
	// seen has a letter each for Copilot CLI, Codex and Claude Code: y if the program took the skill, n if
	// it did not, and - if it was not asked. Codex takes a skill by listing it to the model, and Claude
	// Code's validator by finding the frontmatter and a description in it.
	seen string
	// files hold "NAME" for the name of the skill's folder. A text that starts with "->" is a symlink.
	files map[string]string
}

var observedHosts = []string{Copilot, Codex, ClaudeCode}

func whole(seen, text string) edgeCase { return edgeCase{seen, map[string]string{"SKILL.md": text}} }

func described(seen, yaml string) edgeCase {
	return whole(seen, "---\nname: NAME\n"+yaml+"\n---\nBody\n")
}

func withKey(seen, yaml string) edgeCase { return described(seen, "description: Totals\n"+yaml) }

func withName(seen, name string) edgeCase {
	return whole(seen, "---\nname: "+name+"\ndescription: Totals\n---\nBody\n")
}

func withOpenAIFile(codex, yaml string) edgeCase {
	c := withKey("y"+codex+"y", "")
	c.files["agents/openai.yaml"] = yaml
	return c
}

const (
	soundYAML   = "name: NAME\ndescription: Totals\n"
	soundFile   = "---\n" + soundYAML + "---\nBody\n"
	notImplicit = "policy:\n  allow_implicit_invocation: false\n"
)

// edgeCases are keyed by their path below the skills folder.
var edgeCases = map[string]edgeCase{
	"sound":            whole("yyy", soundFile),
	"crlf":             whole("yyy", strings.ReplaceAll(soundFile, "\n", "\r\n")),
	"bare-cr":          whole("nnn", strings.ReplaceAll(soundFile, "\n", "\r")),
	"byte-order-mark":  whole("yny", "\uFEFF"+soundFile),
	"latin-1":          whole("yny", soundFile+"\xE9"),
	"utf-16":           whole("nnn", "\xFF\xFE-\x00-\x00-\x00\n\x00"),
	"nul-in-body":      whole("yyy", soundFile+"\x00"),
	"no-frontmatter":   whole("nnn", "# Totals\n"),
	"blank-first-line": whole("nnn", "\n"+soundFile),
	"indented-fence":   whole("nyn", " "+soundFile),
	"doubled-fence":    whole("ynn", "---\n"+soundFile),
	"blank-after-open": whole("yyy", "--- \n"+soundYAML+"---\nBody\n"),
	"text-after-open":  whole("nnn", "---yaml\n"+soundYAML+"---\nBody\n"),
	"blank-at-close":   whole("yyy", "---\n"+soundYAML+"--- \nBody\n"),
	"four-at-close":    whole("nny", "---\n"+soundYAML+"----\nBody\n"),
	"unclosed":         whole("nnn", "---\n"+soundYAML),
	"no-name":          whole("yyy", "---\ndescription: Totals\n---\nBody\n"),
	"no name é":        whole("nyy", "---\ndescription: Totals\n---\nBody\n"),

	"colon":             described("nyy", "description: Use when: due"),
	"colon-at-end":      described("nnn", "description: Use when:"),
	"colon-wrapped":     described("nnn", "description: When: due\n  or late"),
	"bracket":           described("nyy", "description: [beta] Totals"),
	"backtick":          described("nyy", "description: `sum` totals"),
	"star":              described("nny", "description: **Sum** totals"),
	"percent":           described("nny", "description: % of sales"),
	"greater-than":      described("nny", "description: > 5 sales"),
	"after-quote":       described("nnn", `description: "Sum" totals`),
	"unindented":        described("nnn", "description: Totals\nby region"),
	"unindented-quote":  described("yyn", "description: \"Totals\nby region\""),
	"tab-wrapped":       described("nny", "description: Totals\n\tby region"),
	"control":           described("nny", "description: To\x01tals"),
	"nul":               described("nnn", "description: To\x00tals"),
	"comment":           described("yyy", "description: Posts to #sales"),
	"tag":               described("yyy", "description: !sum totals"),
	"no-description":    described("ynn", "license: MIT"),
	"empty-description": described("yn-", `description: ""`),
	"null-description":  described("nn-", "description:"),
	"number":            described("nyy", "description: 12"),
	"list":              described("nnn", "description: [a, b]"),
	"1024-letters":      described("yyy", "description: "+strings.Repeat("漢", 1024)),
	"1025-letters":      described("nyy", "description: "+strings.Repeat("a", 1025)),
	"513-emoji":         described("nyy", "description: "+strings.Repeat("😀", 513)),

	"custom-key":        withKey("yyy", "colour: red"),
	"name-twice":        withKey("nny", "name: NAME"),
	"other-key-twice":   withKey("nyy", "x: 1\nx: 2"),
	"nested-key-twice":  withKey("nyy", "metadata:\n  a: 1\n  a: 2"),
	"short-twice":       withKey("nny", "metadata:\n  short-description: a\n  short-description: b"),
	"short-list":        withKey("yny", "metadata:\n  short-description: [a, b]"),
	"metadata-text":     withKey("yny", "metadata: text"),
	"nested-colon":      withKey("nyn", "metadata:\n  note: a: b"),
	"tab-indent":        withKey("nny", "metadata:\n\ta: b"),
	"hint-list":         withKey("nyy", "argument-hint: [a]"),
	"hint-two-lists":    withKey("nyy", "argument-hint: [a] [b]"),
	"hint-number":       withKey("nyy", "argument-hint: 3"),
	"hint-null":         withKey("yyy", "argument-hint:"),
	"flag-true":         withKey("yyy", "disable-model-invocation: True"),
	"flag-yes":          withKey("nyy", "disable-model-invocation: yes"),
	"flag-quoted":       withKey("nyy", `user-invocable: "false"`),
	"flag-null":         withKey("nyy", "user-invocable:"),
	"tools-list":        withKey("yyy", "allowed-tools:\n  - Read"),
	"tools-map":         withKey("nyy", "allowed-tools:\n  Bash: all"),
	"tools-null":        withKey("nyy", "allowed-tools:"),
	"tools-map-in-list": withKey("nyy", "allowed-tools:\n  - Bash(a: b)"),

	"name-capitals":    withName("yyy", "Sales_Report.v2"),
	"name-colon":       withName("yyy", "sales:report"),
	"name-space":       withName("yyy", "Sales Report"),
	"name-underscore":  withName("nyy", "_sales"),
	"name-accent":      withName("nyy", "café"),
	"name-slash":       withName("nyy", "sales/report"),
	"name-empty":       withName("nyy", `""`),
	"name-number":      withName("nyy", "123"),
	"name-list":        withName("nn-", "[a]"),
	"name-64-letters":  withName("yyy", strings.Repeat("n", 64)),
	"name-65-letters":  withName("nny", strings.Repeat("n", 65)),
	"outer":            whole("yyy", soundFile),
	"outer/inner":      whole("ny-", soundFile),
	".hidden":          whole("nn-", soundFile),
	"a/b/c/d/e/six":    whole("yy-", soundFile),
	"a/b/c/d/e/f/deep": whole("yn-", soundFile),
	"lower-case-file":  {"nn-", map[string]string{"skill.md": "---\nname: NAME\ndescription: Totals\n---\n"}},
	"linked-file":      {"yn-", map[string]string{"SKILL.md": "->real.md", "real.md": soundFile}},

	"not-implicit":   withOpenAIFile("n", notImplicit),
	"other-product":  withOpenAIFile("n", "policy:\n  products: [chatgpt]\n"),
	"also-codex":     withOpenAIFile("y", "policy:\n  products: [codex, atlas]\n"),
	"no-products":    withOpenAIFile("y", "policy:\n  products: []\n"),
	"implicit-as-no": withOpenAIFile("y", "policy:\n  allow_implicit_invocation: no\n"),
	// Where Codex lists one of these, it has ignored the whole file.
	"unknown-product": withOpenAIFile("y", notImplicit+"  products: [other]\n"),
	"product-as-text": withOpenAIFile("y", notImplicit+"  products: codex\n"),
	"label-as-list":   withOpenAIFile("y", notImplicit+"interface:\n  display_name: [a]\n"),
	"label-as-number": withOpenAIFile("n", notImplicit+"interface:\n  display_name: 3\n"),
	"bad-colour":      withOpenAIFile("n", notImplicit+"interface:\n  brand_color: red\n"),
	"section-as-text": withOpenAIFile("y", notImplicit+"interface: a\n"),
	"empty-section":   withOpenAIFile("n", notImplicit+"interface:\n"),
	"tool-as-text":    withOpenAIFile("y", notImplicit+"dependencies:\n  tools: [a]\n"),
	"tool-type-list":  withOpenAIFile("y", notImplicit+"dependencies:\n  tools:\n    - type: [mcp]\n"),
	"tool-no-value":   withOpenAIFile("n", notImplicit+"dependencies:\n  tools:\n    - type: mcp\n"),
	"section-twice":   withOpenAIFile("y", notImplicit+notImplicit),
}

// The folders from which the programs read the cases: a project's skills, and a plugin's.
const (
	projectSkills = ".agents/skills"
	pluginSkills  = "plugin/skills"
)

func edgeCaseFiles() fstest.MapFS {
	files := fstest.MapFS{"plugin/.claude-plugin/plugin.json": {Data: []byte(`{"name": "cases"}`)}}
	for dir, c := range edgeCases {
		for name, text := range c.files {
			file := &fstest.MapFile{Data: []byte(strings.ReplaceAll(text, "NAME", strings.Trim(path.Base(dir), ".")))}
			if target, isLink := strings.CutPrefix(text, "->"); isLink {
				file = &fstest.MapFile{Data: []byte(target), Mode: fs.ModeSymlink}
			}
			files[path.Join(projectSkills, dir, name)], files[path.Join(pluginSkills, dir, name)] = file, file
		}
	}
	return files
}

// predict returns, for each case, whether the profile says that the host takes it.
func predict(t *testing.T, name string) map[string]bool {
	t.Helper()
	host, root := Named([]string{name})[0], projectSkills
	if name == ClaudeCode {
		root = pluginSkills
	}
	found, err := unit.Discover(tree.New(edgeCaseFiles(), ".", false), []string{root}, nil)
	if err != nil {
		t.Fatal(err)
	}
	takes := map[string]bool{}
	for _, location := range found.Skills {
		dir := tree.Rel(root, location.Dir)
		takes[dir] = true
		for _, outcome := range host.Judge(unit.Open(location)) {
			if outcome.Status == Unknown && edgeCases[dir].isAskedOf(name) {
				t.Errorf("%s: the profile of %s says nothing of %s", dir, name, outcome.Fault.Name)
			}
			losesDescription := outcome.Status == Degraded && outcome.Effect != losesWords
			if outcome.Status == Skipped || outcome.Fault == NotImplicit || name == ClaudeCode && losesDescription {
				takes[dir] = false
			}
		}
	}
	return takes
}

func (c edgeCase) letter(host string) byte { return c.seen[slices.Index(observedHosts, host)] }

func (c edgeCase) isAskedOf(host string) bool { return c.letter(host) != '-' }

// compare fails for each case on which a host's profile and its program disagree.
func compare(t *testing.T, host string, programTakes func(dir string) bool) {
	t.Helper()
	predicted := predict(t, host)
	for _, dir := range slices.Sorted(maps.Keys(edgeCases)) {
		if edgeCases[dir].isAskedOf(host) && predicted[dir] != programTakes(dir) {
			t.Errorf("%s: does %s take it? The profile says %t, the program %t", dir, host, predicted[dir], !predicted[dir])
		}
	}
}

func TestProfilesAgreeWithWhatWasObserved(t *testing.T) {
	for _, host := range observedHosts {
		compare(t, host, func(dir string) bool { return edgeCases[dir].letter(host) == 'y' })
	}
}
