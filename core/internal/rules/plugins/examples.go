package plugins

import (
	"github.com/skillvet/skillvet/core/internal/lint"
	"github.com/skillvet/skillvet/core/internal/unit"
)

const (
	manifestFile = ".claude-plugin/plugin.json"
	hooksFile    = "hooks/hooks.json"
	scriptFile   = "hooks/greet.sh"
	script       = "#!/bin/sh\necho \"The sales export is ready.\"\n"
	rootedScript = `\"${CLAUDE_PLUGIN_ROOT}/` + scriptFile + `\"`
	skillFile    = lint.ExampleDir + unit.SkillFile
	skill        = "---\n" + lint.ExampleFrontmatter + "---\n\n" + lint.ExampleBody
)

// withManifest is a plugin with this manifest, and with files given as pairs of path and text.
func withManifest(manifest string, files ...string) lint.Example {
	example := lint.Example{Files: map[string]string{manifestFile: manifest + "\n"}}
	for i := 0; i < len(files); i += 2 {
		example.Files[files[i]] = files[i+1]
	}
	return example
}

// withFiles is a sound manifest with other files.
func withFiles(files ...string) lint.Example { return withManifest(`{"name": "sales"}`, files...) }

func withHook(event, handler string) lint.Example {
	return withFiles(hooksFile, "{\"hooks\": {\""+event+"\": [\n  {\"hooks\": ["+handler+"]}\n]}}\n")
}

// withScript is a plugin whose hook runs a command line, and that ships one executable script.
func withScript(line string) lint.Example {
	example := withHook("SessionStart", `{"type": "command", "command": "`+line+`"}`)
	example.Files[scriptFile], example.Executable = script, []string{scriptFile}
	return example
}

func withEntry(entry string) lint.Example {
	return lint.Example{Files: map[string]string{
		".claude-plugin/marketplace.json": `{"name": "acme", "owner": {"name": "Acme"}, "plugins": [` + "\n  " + entry +
			"\n]}\n",
		"plugins/sales/" + manifestFile: `{"name": "sales", "version": "1.1.0"}` + "\n",
	}}
}
