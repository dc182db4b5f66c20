package policy

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/skillvet/skillvet/core/internal/drift/provenance"
	"github.com/skillvet/skillvet/core/internal/tree"
)

func read(text string) (*Policy, error) {
	return Read(tree.New(fstest.MapFS{"p.toml": {Data: []byte(text)}}, ".", false), "p.toml")
}

const withException = "deny = [\"privilege\"]\n\n[[exceptions]]\n"

func TestMistakesHaveTheirLine(t *testing.T) {
	for text, want := range map[string]string{
		"":                                    "1: the policy has no rule",
		"# Ours\ndeny = [":                    "2: invalid TOML",
		"\ndeni = []":                         `2: unknown key "deni"; did you mean deny?`,
		`deny = "privilege"`:                  "1: deny must be a list",
		"deny = [\n1]":                        "2: each item of deny must be text",
		"network = [\n\"https://a.example\"]": `2: "https://a.example" is not a host`,
		`network = ["*"]`:                     `1: "*" is not a host`,
		`network = ["a.*.example"]`:           `1: "a.*.example" is not a host`,
		`sources = ["github.com/[a"]`:         `1: "github.com/[a" is not a source`,
		`sources = [""]`:                      `1: "" is not a source`,
		"deny = []\n[exceptions]\n":           "2: exceptions must be a list of tables",

		withException + "paths = [\"a\"]\nallow = [\"privilege\"]":                 "3: the exception needs a reason",
		withException + "paths = [\"a\"]\nallow = [\"privilege\"]\nreason = \" \"": "6: the reason is empty",
		withException + "paths = [\"a\"]\nallow = [\"privilege\"]\nreson = \"a\"":  `6: unknown key "reson"`,
		withException + "paths = [\"a\"]\nreason = \"a\"":                          "3: the exception needs allow",
		withException + "allow = [\"privilege\"]\nreason = \"a\"":                  "3: the exception needs paths",
		withException + "paths = [\"../a\"]":                                       `4: pattern "../a" leads out`,
		withException + "allow = [\"network:\"]":                                   `4: "" is not a host`,
		withException + "network = []":                                             `4: unknown key "network"`,
	} {
		if _, err := read(text); err == nil || !strings.HasPrefix(err.Error(), "p.toml:"+want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestHosts(t *testing.T) {
	for host, want := range map[string]bool{
		"api.github.com": true, "a.example.com": true, "a.b.example.com": true, "*.example.com": true,
		"github.com": false, "example.com": false, "badexample.com": false, "a.example.com.test": false,
		"*.github.com": false, "*example.com": false, "a.example.com*": false, "": false,
	} {
		if got := allowsHost([]string{"api.github.com", "*.example.com"}, host); got != want {
			t.Errorf("%q: got %v", host, got)
		}
	}
}

func TestSources(t *testing.T) {
	p, err := read(`sources = ["github.com/Acme/*", "https://git.example.com/team/", "*.example.net"]`)
	if err != nil {
		t.Fatal(err)
	}
	for address, want := range map[string]bool{
		"https://github.com/acme/skills.git":              true,
		"git@github.com:ACME/skills.git":                  true,
		"ssh://git@github.com/acme/skills":                true,
		"https://token@github.com/acme/skills/tree/main":  true,
		"https://git.example.com/team/group/skills":       true,
		"https://git.example.net/a/b":                     true,
		"https://github.com/acme-evil/skills":             false,
		"https://github.com/acme/../evil/skills":          false,
		"https://github.com/acme/%2e%2e/evil/skills":      false,
		"https://github.com@evil.test/acme/skills":        false,
		"https://github.com.evil.test/acme/skills":        false,
		"https://evil.test/github.com/acme/skills":        false,
		"https://evil.test%zz@github.com/acme/skills":     false,
		"https://git.example.com/team-b/skills":           false,
		"https://evil.test/a.example.net":                 false,
		"https://evil.test\\@github.com/acme/skills":      false,
		"./github.com/acme/skills":                        false,
		"file:github.com/acme/skills":                     false,
		"https://evil.test#@github.com/acme/skills":       false,
		"https://git.example.com:8443/team/group/skills/": false,
	} {
		if got := allowsSource(p.sources.items, provenance.Normal(address)); got != want {
			t.Errorf("%s is %s: got %v", address, provenance.Normal(address), got)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(withException + "paths = [\"a\"]\nallow = [\"network:a.example\", \"source:a/*\"]\nreason = \"a\"")
	f.Add("network = [\"*.example.com\"]\nsources = [\"git@a:b\"]")
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := read(text); err != nil && !strings.Contains(err.Error(), "p.toml") {
			t.Errorf("the error names no file: %v", err)
		}
	})
}
