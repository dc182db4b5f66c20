package schema

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/pelletier/go-toml/v2"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/skillvet/skillvet/core/internal/config"
	"github.com/skillvet/skillvet/core/internal/policy"
	"github.com/skillvet/skillvet/core/internal/rules"
	"github.com/skillvet/skillvet/core/internal/tree"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func asJSON(value any) any {
	return must(jsonschema.UnmarshalJSON(bytes.NewReader(must(json.Marshal(value)))))
}

// agree checks that the schema and skillvet's own reader both accept each good text and refuse each bad one.
func agree(t *testing.T, schema Schema, read func(*tree.Tree) error, good, bad []string) {
	t.Helper()
	compiler := jsonschema.NewCompiler()
	if err := compiler.AddResource("schema.json", asJSON(schema)); err != nil {
		t.Fatal(err)
	}
	compiled := must(compiler.Compile("schema.json"))
	for i, text := range append(good, bad...) {
		document := map[string]any{}
		if err := toml.Unmarshal([]byte(text), &document); err != nil {
			t.Fatal(err)
		}
		bySchema := compiled.Validate(asJSON(document))
		byReader := read(tree.New(fstest.MapFS{"a.toml": {Data: []byte(text)}}, ".", false))
		if isGood := i < len(good); (bySchema == nil) != isGood || (byReader == nil) != isGood {
			t.Errorf("%s\nthe schema says %v, and the reader %v", text, bySchema, byReader)
		}
	}
}

func TestConfigSchemaAgreesWithTheReader(t *testing.T) {
	read := func(files *tree.Tree) error {
		_, err := config.Load(files, "a.toml", config.Flags{})
		return err
	}
	good := []string{`presets = ["spec"]
hosts = ["codex"]
exclude = ["a/**"]
strict = true
baseline = "b.json"
ignore_claims = ["x*"]
history = false
[[overrides]]
paths = ["a"]
rules.broken-link.severity = "off"`}
	for _, preset := range must(filepath.Glob("../config/presets/*.toml")) {
		good = append(good, string(must(os.ReadFile(preset))))
	}
	for _, rule := range rules.All() {
		for _, option := range rule.ListOptions() {
			good = append(good, "rules."+rule.Name+"."+option.Name+" = "+option.TOML(""))
		}
	}
	agree(t, Config(), read, good, []string{
		`host = []`, `hosts = ["codx"]`, `strict = 1`, `rules.nothing.severity = "off"`, `rules.broken-link = "off"`,
		`rules.broken-link.severity = "fatal"`, `rules.body-too-long.max = -1`, `rules.escaping-link.boundary = "x"`,
		`rules.missing-section.sections = [{role = "overview"}]`, "[[overrides]]",
	})
	// The reader names every key that it knows when it meets one that it does not.
	err := read(tree.New(fstest.MapFS{"a.toml": {Data: []byte("zzz = 1")}}, ".", false))
	_, keys, _ := strings.Cut(err.Error(), "use one of ")
	for key := range strings.SplitSeq(keys, ", ") {
		if Config()["properties"].(map[string]Schema)[key] == nil {
			t.Errorf("the schema lacks %q", key)
		}
	}
}

func TestPolicySchemaAgreesWithTheReader(t *testing.T) {
	const exception = "deny = [\"privilege\"]\n[[exceptions]]\npaths = [\"a\"]\n"
	agree(t, Policy(), func(files *tree.Tree) error {
		_, err := policy.Read(files, "a.toml")
		return err
	}, []string{
		"network = [\"*.example.com\"]\nsources = [\"github.com/acme/*\"]",
		exception + "allow = [\"privilege\", \"network:a.test\"]\nreason = \"Restarts it\"",
	}, []string{
		`deny = ["magic"]`, `allow = []`, exception + `allow = ["privilege"]`, exception + "allow = [\"x\"]\nreason = \"y\"",
	})
}
