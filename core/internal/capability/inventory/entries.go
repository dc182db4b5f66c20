package inventory

import (
	"github.com/skillvet/skillvet/core/internal/capability"
	"github.com/skillvet/skillvet/core/internal/capability/signature"
	"github.com/skillvet/skillvet/core/internal/command"
	"github.com/skillvet/skillvet/core/internal/diag"
)

// Entry is something that a host starts or contacts because a file of settings says so, such as a
// plugin's hook or MCP server.
type Entry struct {
	// Grant is the detail of its [capability.ToolGrant], or "" for none.
	Grant string
	// Shell is a command line for a shell, and Argv a program with its arguments.
	Shell string
	Argv  []string
	URL   string
	// Mention is a kind of mention with its Detail, or "" for none.
	Mention capability.Name
	Detail  string
	Span    diag.Span
}

// OfCommands returns what the entries of one file can do. Name is the file's path in its unit.
func OfCommands(name string, source *diag.Source, entries []Entry) capability.Report {
	s := newScanner(source.Text)
	for _, entry := range entries {
		if entry.Grant != "" {
			s.Add(capability.ToolGrant, entry.Grant, entry.Span)
		}
		if entry.Mention != "" {
			s.Add(entry.Mention, entry.Detail, entry.Span)
		}
		if entry.URL != "" {
			s.Add(capability.Network, signature.HostOfURL(entry.URL), entry.Span)
		}
		if entry.Shell != "" {
			s.Embed(command.Shell, entry.Shell, entry.Span, false)
		}
		s.RunArguments(entry.Argv, entry.Span)
	}
	s.RaiseConcern(capability.OnItsOwn)
	return s.Report(name, source)
}
