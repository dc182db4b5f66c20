package manifest

import (
	"regexp"
	"strings"
	"sync"

	"github.com/skillvet/skillvet/core/internal/capability"
	"github.com/skillvet/skillvet/core/internal/capability/signature"
	"github.com/skillvet/skillvet/core/internal/command"
	"github.com/skillvet/skillvet/core/internal/literal"
)

const (
	// commandKeys hold a command line or a list of them.
	commandKeys = "run command commands cmd cmds script before_script after_script entrypoint entry sh " +
		"postCreateCommand postStartCommand postAttachCommand onCreateCommand initializeCommand apiKeyHelper"
	// taskTables may hold a command line under any name.
	taskTables = "tasks scripts"
	// localRunners, above a command, show that something on the user's machine runs it.
	localRunners = "tasks scripts hooks repos pre-commit pre-push mcpServers mcp_servers servers mcp statusLine"
	// remoteRunners show that it runs in CI or in a container.
	remoteRunners = "jobs steps runs services containers"
)

// scanSettings analyses the commands in JSON, YAML or TOML: task files, workflows, hooks and servers.
func (s reader) scanSettings(extension string) {
	if !literal.ContainsAny(s.Text, "run ommand cmd script entry tasks uses image mcp hooks Helper sh: !{") {
		return
	}
	var root node
	ok := len(s.Text) <= command.MaxBytes
	switch {
	case !ok:
	case extension == "toml":
		if root, ok = s.parseTOML(s.Text, 0); ok {
			s.scanPrompt(root.get("prompt"))
		}
	case has("yaml yml", extension):
		root, ok = s.parseYAML()
	default:
		root, ok = s.parseJSON()
	}
	if ok {
		s.scanCommands(root)
	} else if commandKey().MatchString(s.Text) {
		// A template, or JSON with comments. It is data unless it has one of the keys.
		if s.Unexamined = capability.ReasonSyntax; len(s.Text) > command.MaxBytes {
			s.Unexamined = capability.ReasonTooLarge
		}
	}
}

// scanPrompt finds each !{command} in a command of Gemini CLI, which runs it before the model sees
// the prompt. It ends at the brace that balances its own.
func (s reader) scanPrompt(prompt node) {
	for _, rest, found := strings.Cut(prompt.text, "!{"); found && !s.IsSpent(); {
		depth := 1
		end := strings.IndexFunc(rest, func(c rune) bool {
			switch c {
			case '{':
				depth++
			case '}':
				depth--
			}
			return depth == 0
		})
		if end < 0 {
			return
		}
		s.Add(capability.ToolGrant, capability.OnLoadPrefix+rest[:end], prompt.span)
		s.Embed(command.Shell, templateValue().ReplaceAllLiteralString(rest[:end], signature.Unknown), prompt.span, false)
		_, rest, found = strings.Cut(rest[end:], "!{")
	}
}

var commandKey = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\b(?:` + strings.ReplaceAll(commandKeys+" tasks mcpServers", " ", "|") + `)["']? *[:=]`)
})

func (s reader) scanCommands(root node) {
	// Variables of a task runner and of a template are no valid shell.
	defer func(was bool) { s.InProse = was }(s.InProse)
	s.InProse = true
	root.walkWithArgs(nil, func(entry, args node, above []string) {
		first := len(s.Found)
		switch {
		case s.IsSpent():
		case entry.key == "uses" && hasAny(remoteRunners, above):
			s.noteAction(entry)
		case entry.key == "image" && hasAny(remoteRunners, above):
			s.NoteSource(signature.ImageSourceOf(entry.text), entry.span)
		case entry.key == "url" && hasAny("mcpServers mcp_servers mcp hooks", above):
			s.Add(capability.Network, signature.HostOfURL(entry.text), entry.span)
		case has(commandKeys, entry.key) || len(above) > 0 && has(taskTables, above[len(above)-1]) && entry.key != "":
			s.runEntry(entry, args)
		}
		switch found := s.Found[first:]; {
		case len(found) == 0:
		case hasAny("hooks mcpServers mcp_servers", above):
			for i := range found {
				if found[i].Detail == capability.RemoteCode {
					found[i].Concern = max(found[i].Concern, capability.OnItsOwn)
				}
			}
		case hasAny(remoteRunners, above):
			markLightInSandbox(found)
		case !hasAny(localRunners, above):
			// Nothing shows that the command is more than data, as it is in a test case.
			for i := range found {
				found[i].Light = found[i].Light || !has("dynamic-code unanalysed", string(found[i].Capability))
			}
		}
	})
}

// runEntry analyses a command line, a list of them, or a program with its arguments.
func (s reader) runEntry(entry, args node) {
	lines := entry.texts()
	isArgv := len(entry.children) > 1 && has("command entrypoint cmd", entry.key) && !strings.Contains(lines[0], " ")
	switch {
	case len(entry.children) > 0 && entry.children[0].key != "":
	case isArgv || len(args.children) > 0 && len(lines) == 1 && !strings.Contains(lines[0], " "):
		// Every command of a table shares its args, so the file's size does not bound this work.
		if s.Spend(len(args.children), entry.span) {
			s.RunArguments(append(lines, args.texts()...), entry.span)
		}
	case entry.text != "":
		s.runLine(entry)
	default:
		for _, item := range entry.children {
			s.runLine(item)
		}
	}
}

func (s reader) runLine(entry node) {
	if strings.Contains(entry.text, " ") {
		s.Embed(command.Shell, templateValue().ReplaceAllLiteralString(entry.text, signature.Unknown), entry.span, false)
	}
}

var templateValue = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\$?\{\{[^{}\n]*\}\}`) })

// noteAction mentions the repository of a workflow's "uses: owner/name@ref".
func (s reader) noteAction(entry node) {
	action, ref, _ := strings.Cut(entry.text, "@")
	if parts := strings.Split(action, "/"); len(parts) > 1 && ref != "" {
		s.NoteSource(signature.WithBranch(strings.ToLower("github.com/"+parts[0]+"/"+parts[1]), ref), entry.span)
	}
}

// markLightInSandbox marks what stays inside a container or a CI machine.
func markLightInSandbox(found []capability.Evidence) {
	for i := range found {
		found[i].Light = found[i].Light ||
			has("exec fs-write fs-delete privilege persistence", string(found[i].Capability))
	}
}
