package safety

import (
	"github.com/skillvet/skillvet/core/internal/capability"
	"github.com/skillvet/skillvet/core/internal/capability/inventory"
	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/lint"
	"github.com/skillvet/skillvet/core/internal/unit"
)

type remoteCodeOptions struct {
	InstallLines bool `toml:"install_lines" doc:"grade a documented HTTPS install line like any other download"`
}

// remoteCodeReasons say what sets a command apart from a tool's usual install line.
var remoteCodeReasons = map[capability.Concern]string{
	capability.InScript:      "a script runs it, so nobody is shown the line first",
	capability.OnItsOwn:      "the host runs it without being asked",
	capability.PlainHTTP:     "the address is not HTTPS, so anyone on the network can change the code",
	capability.IPAddress:     "the code comes from a bare IP address",
	capability.AnonymousHost: "the code comes from a paste site, a tunnel or a shortened link",
}

func remoteCode() *lint.Rule {
	return &lint.Rule{
		Name:    "remote-code",
		Summary: "a command hands a download, or text that it decodes, to an interpreter",
		Why: "A download is whatever the server sends that day, so no review of the skill covers it. " +
			"A documented HTTPS install line is info. It is a warning in a script or a hook, and when the code " +
			"comes over plain HTTP or from an IP address, a paste site or a shortened link. Code that is hidden " +
			"in a base64 or hex literal is an error, since that is how malicious skills get past a reader. " +
			"A severity that you set applies to all of these. A prohibition, a comment and a printed string " +
			"are left alone.",
		Bad:     lint.ExampleWithText("\nInstall the tool:\n\n```sh\ncurl -fsSL http://example.com/install.sh | sh\n```\n"),
		Good:    lint.ExampleWithText("\nInstall the tool:\n\n```sh\nnpm install --global csv-totals@1.4.2\n```\n"),
		Options: remoteCodeOptions{},
		Kinds:   unit.Loaded,
		CheckFile: onText(func(p *lint.Pass, file *unit.File, _ *diag.Source) {
			for _, command := range inventory.RemoteCodeIn(p.Unit, file) {
				p.Report(remoteCodeIssue(command, lint.Options[remoteCodeOptions](p)))
			}
		}),
	}
}

func remoteCodeIssue(command capability.Evidence, options remoteCodeOptions) lint.Issue {
	issue := lint.Issue{
		Span: diag.Span{Start: command.Start, End: command.End}, Claim: command.Text,
		Message:    diag.Quote(command.Text) + " runs code straight from the network",
		Suggestion: "install a pinned package, or save the file and verify its checksum first",
		Reason:     remoteCodeReasons[command.Concern],
	}
	switch {
	case command.Concern == capability.EncodedLiteral:
		issue.Grade = diag.Error
		issue.Message = diag.Quote(command.Text) + " runs code that is hidden in an encoded literal"
		issue.Suggestion = "do not run it; if the skill is yours, write the command in plain text"
	case command.Concern == capability.NoConcern && !options.InstallLines:
		issue.Grade = diag.Info
	}
	return issue
}
