package plugin

import (
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/jsondoc"
)

// serverDialect is what a loader asks of MCP servers.
type serverDialect struct {
	// file is the shape of a whole file of servers.
	file shape
	// types has the shape of each type of server, with "" for one that states none.
	types map[string]shape
	// inline is what a faulty server costs in a manifest. In a file it costs that server.
	inline Effect
	// isStrict asks for a command of one word, and for HTTPS beyond this machine.
	isStrict bool
}

func (l *loader) readServersFile(d *Document) {
	if dialect := l.Format.server; dialect != nil {
		if found := dialect.file.check(d.Root, "the file"); found != nil {
			l.report(d.Path, Problem{
				Fault: InvalidServer, Effect: ignoresFile, Span: found.span, Claim: "mcpServers", Message: found.message,
			})
		}
	}
	servers := d.Root
	if wrapped := d.Root.Get("mcpServers"); wrapped.Exists() {
		servers = wrapped
	}
	l.readServers(declaration{file: d.Path}, servers, false)
}

func (l *loader) readServers(d declaration, servers jsondoc.Value, isInline bool) {
	for _, server := range servers.Fields {
		settings := server.Value
		if settings.Kind != jsondoc.Object {
			continue
		}
		action := Action{
			Kind: MCPServer, Name: server.Key, File: d.file, Settings: settings,
			Command: textAt(settings, "command"), URL: textAt(settings, "url", "httpUrl", "serverUrl"),
		}
		l.Actions = append(l.Actions, action)
		if helper := textAt(settings, "headersHelper"); helper.Exists() {
			l.Actions = append(l.Actions, Action{
				Kind: MCPServer, Name: server.Key, File: d.file, Command: helper, InShell: true,
			})
		}
		if l.Format.server != nil {
			l.checkServer(d, server, isInline)
		}
	}
}

func (l *loader) checkServer(d declaration, server jsondoc.Field, isInline bool) {
	dialect, settings := l.Format.server, server.Value
	problem := Problem{Fault: InvalidServer, Effect: dropsServer, Span: server.KeySpan, Claim: server.Key}
	if isInline {
		problem.Effect = d.scoped(dialect.inline)
	}
	label, kind := "the server "+diag.Quote(server.Key), settings.TextOf("type")
	wanted, isKnown := dialect.types[kind]
	found := wanted.check(settings, label)
	if found == nil && dialect.isStrict {
		found = checkStrictServer(settings, label)
	}
	switch {
	case kind == "" && settings.Get("url").Exists() && !settings.Get("command").Exists():
		problem.Message, problem.Suggestion = label+` has a "url" and no "type"`, `add a "type", such as "http"`
		if dialect.isStrict {
			problem.Suggestion = `add a "type", such as "streamable-http"`
		}
	case !isKnown:
		// The type may be newer than this program, so it is never more than a loss.
		problem.Effect, problem.Message = dropsServer, label+" has the unknown type "+diag.Quote(kind)
		if kind == "" {
			problem.Message = label + ` has no "type"`
		}
		known := slices.DeleteFunc(slices.Sorted(maps.Keys(dialect.types)), func(t string) bool { return t == "" })
		problem.Suggestion = "use " + either(known)
	case found != nil:
		problem.Span, problem.Message = found.span, found.message
	default:
		return
	}
	l.report(d.file, problem)
}

// checkStrictServer follows section 7.2.1 of Agent Plugins 1.0.0.
func checkStrictServer(settings jsondoc.Value, label string) *mismatch {
	command, address := settings.Get("command"), settings.Get("url")
	if !strings.HasPrefix(command.Text, "./") && strings.ContainsAny(command.Text, " /$") {
		return &mismatch{command.Span, "the command of " + label + ` is neither one word nor a path from "./"`}
	}
	if parsed, err := url.Parse(address.Text); err == nil && parsed.Scheme == "http" {
		if host := parsed.Hostname(); host != "localhost" && host != "::1" && !strings.HasPrefix(host, "127.") {
			return &mismatch{address.Span, label + " is reached without HTTPS"}
		}
	}
	return nil
}

func (l *loader) readLanguageServers(file string, servers jsondoc.Value) {
	for _, server := range servers.Fields {
		if server.Value.Kind != jsondoc.Object {
			continue
		}
		l.Actions = append(l.Actions, Action{
			Kind: LanguageServer, Name: server.Key, File: file, Settings: server.Value,
			Command: textAt(server.Value, "command"),
		})
		if found := languageServer.check(server.Value, "the language server "+diag.Quote(server.Key)); found != nil {
			l.report(file, Problem{
				Fault: InvalidServer, Effect: dropsServer, Span: found.span, Claim: server.Key, Message: found.message,
			})
		}
	}
}

func (l *loader) readMonitors(file string, monitors jsondoc.Value) {
	for _, monitor := range monitors.AsList() {
		if command := textAt(monitor, "command"); command.Exists() {
			l.Actions = append(l.Actions, Action{
				Kind: Monitor, Name: monitor.TextOf("name"), File: file, Settings: monitor, Command: command, InShell: true,
			})
		}
	}
}
