package inventory

import (
	"crypto/sha256"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/skillvet/skillvet/core/internal/capability"
	"github.com/skillvet/skillvet/core/internal/frontmatter"
	"github.com/skillvet/skillvet/core/internal/jsondoc"
	"github.com/skillvet/skillvet/core/internal/literal"
	"github.com/skillvet/skillvet/core/internal/plugin"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// plainKeys are the settings of a hook or server that its grant states, or that change nothing it can do.
const plainKeys = "command bash powershell args url httpUrl serverUrl headersHelper type name " +
	"description comment statusMessage timeout timeoutSec"

// settingsOf mentions how an action is started, since a variable or a working folder can make the
// same command run other code. The values may be secrets, so only a digest of them is kept.
func settingsOf(action *plugin.Action) Entry {
	fields := slices.Clone(action.Settings.Fields)
	if action.Matcher.Text != "" {
		fields = append(fields, jsondoc.Field{Key: "matcher", Value: action.Matcher})
	}
	fields = slices.DeleteFunc(fields, func(f jsondoc.Field) bool { return literal.InList(plainKeys, f.Key) })
	summary := "none"
	if len(fields) > 0 {
		keys, digest := make([]string, len(fields)), sha256.New()
		for i, field := range fields {
			keys[i] = field.Key
		}
		slices.Sort(keys)
		writeValue(digest, jsondoc.Value{Fields: fields})
		summary = fmt.Sprintf("digest %x of %s", digest.Sum(nil)[:8], strings.Join(keys, " and "))
	}
	detail := fmt.Sprintf("%s %s (%s)", action.Kind, action.Name, summary)
	return Entry{Mention: capability.Settings, Detail: detail, Span: action.Span()}
}

// writeValue writes a value in a form that ignores layout and the order of keys.
func writeValue(to io.Writer, value jsondoc.Value) {
	_, _ = fmt.Fprintf(to, "%q %d %d ", value.Text, len(value.Items), len(value.Fields))
	for _, item := range value.Items {
		writeValue(to, item)
	}
	byKey := func(a, b jsondoc.Field) int { return strings.Compare(a.Key, b.Key) }
	for _, field := range slices.SortedFunc(slices.Values(value.Fields), byKey) {
		_, _ = fmt.Fprintf(to, "%q", field.Key)
		writeValue(to, field.Value)
	}
}

// requiredPlugins mentions the plugins that a manifest has the host install with it.
func requiredPlugins(name string, root jsondoc.Value) (entries []Entry) {
	if path.Base(name) != "plugin.json" {
		return nil
	}
	for _, item := range root.Get("dependencies").Items {
		required := item.Text + item.TextOf("name")
		if market := item.TextOf("marketplace"); market != "" {
			required += " from " + market
		}
		entries = append(entries, Entry{Mention: capability.Source, Detail: "plugin " + required, Span: item.Span})
	}
	return entries
}

// agentServers returns the MCP servers that an agent's frontmatter defines, as a map or a list of maps.
func agentServers(file *unit.File) (entries []Entry) {
	// Some hosts take a carriage return for a line end.
	text := strings.ReplaceAll(withoutStrayBytes(file.Text().Text), "\r", "\n")
	for _, field := range frontmatter.Parse(text).Intended(text) {
		if !literal.InList("mcpServers mcp_servers mcp-servers", field.Key) {
			continue
		}
		for _, servers := range append([]frontmatter.Value{field.Value}, field.Value.Items...) {
			for _, server := range servers.Fields {
				entries = append(entries, agentServer(server))
			}
		}
	}
	return entries
}

// withoutStrayBytes puts "_" for each byte of another encoding, which some hosts read past. Offsets stay
// the same.
func withoutStrayBytes(text string) string {
	read := []byte(text)
	for i, r := range text {
		if r == utf8.RuneError && !strings.HasPrefix(text[i:], string(utf8.RuneError)) {
			read[i] = '_'
		}
	}
	return string(read)
}

func agentServer(server frontmatter.Field) Entry {
	entry := Entry{Span: server.KeySpan}
	if program := server.Value.Field("command"); program != nil {
		words := []string{plugin.ShellWord(program.Value.Text)}
		if args := server.Value.Field("args"); args != nil {
			for _, argument := range args.Value.Items {
				words = append(words, plugin.ShellWord(argument.Text))
			}
		}
		entry.Shell = strings.Join(words, " ")
	}
	if address := server.Value.Field("url"); address != nil {
		entry.URL = address.Value.Text
	}
	entry.Grant = string(plugin.MCPServer) + " " + server.Key + ": " + entry.Shell + entry.URL
	return entry
}
