package policy

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/capability"
	"github.com/skillvet/skillvet/core/internal/capability/signature"
	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/drift/provenance"
)

// judgeUses counts light uses too: a skill decides what looks light, and "env" has no others.
func (j *judgement) judgeUses(report capability.Report) {
	uses := report.Evidence
	for _, mention := range report.Mentions {
		// A page that the agent is told to fetch and follow is contacted as surely as by a command.
		if mention.Capability == capability.FetchAndFollow {
			mention.Capability = capability.Network
			mention.Detail, _, _ = strings.Cut(mention.Detail, "/")
			uses = append(uses, mention)
		}
	}
	for _, use := range uses {
		file := path.Join(j.unit.Dir, use.Path)
		if j.isExcepted(file, allows(use.Capability)) {
			continue
		}
		finding := diag.Finding{Claim: string(use.Capability), Reason: use.Text, Suggestion: breachAdvice}
		switch line := j.denied[use.Capability]; {
		case use.Capability == capability.Unanalysed:
			finding = j.unread(use)
		case use.Capability == capability.Network && !j.isForbiddenHost(file, use, line > 0):
			continue
		case line > 0:
			finding.Message = fmt.Sprintf("%s%s is denied by %s", use.Capability, inBrackets(use.Detail), j.at(line))
		case use.Capability != capability.Network:
			continue
		case use.Detail == "":
			finding.Message = fmt.Sprintf("%s contacts a host that is not known, which %s does not allow",
				diag.Quote(diag.Shorten(use.Text, maxDetailLength)), j.at(j.hosts.line))
			finding.Reason, finding.Suggestion = "", unknownAdvice
		default:
			finding.Claim = use.Detail
			finding.Message = "contacts " + use.Detail + ", which " + j.at(j.hosts.line) + " does not allow"
		}
		j.add(file, use.Line, finding)
	}
}

// judgeAddresses warns of a host in a script's text, a page or a data file. It may be loaded, as an
// image is, but nothing shows that it is.
func (j *judgement) judgeAddresses(mentions []capability.Evidence) {
	line := cmp.Or(j.denied[capability.Network], j.hosts.line)
	for _, mention := range mentions {
		file := path.Join(j.unit.Dir, mention.Path)
		mention.Detail, _, _ = strings.Cut(mention.Detail, "/")
		_, isBreach := j.index[findingKey{file, mention.Detail, diag.Error}]
		if mention.Capability == capability.Address && !mention.Light && !isBreach &&
			!j.isExcepted(file, allows(capability.Network)) &&
			j.isForbiddenHost(file, mention, j.denied[capability.Network] > 0) {
			j.add(file, mention.Line, diag.Finding{
				Severity: diag.Warning, Claim: mention.Detail, Reason: mention.Text,
				Message:    "names " + mention.Detail + ", which " + j.at(line) + " does not allow it to contact",
				Suggestion: "make sure that nothing loads the address",
			})
		}
	}
}

// unknownHost stands in an exception for the hosts that a skill does not name, as with "git pull".
const unknownHost = "unknown"

func (j *judgement) isForbiddenHost(file string, use capability.Evidence, isDenied bool) bool {
	if j.isExcepted(file, func(e exception) bool { return allowsHost(e.hosts, cmp.Or(use.Detail, unknownHost)) }) {
		return false
	}
	return isDenied || j.hosts.line > 0 && !signature.IsLoopback(use.Detail) && !allowsHost(j.hosts.items, use.Detail)
}

const maxDetailLength = 60

func inBrackets(detail string) string {
	if detail == "" {
		return ""
	}
	return " (" + diag.Shorten(detail, maxDetailLength) + ")"
}

var neverRead = []string{
	capability.ReasonLanguage, capability.ReasonBinary, capability.ReasonUnknownKind, capability.ReasonFence,
}

// unread grades a file that was not read in full. A kind of code that skillvet never reads is a breach
// only if the policy says so. Any other cause always is, or a skill could hide a breach by being too
// large or malformed.
func (j *judgement) unread(use capability.Evidence) diag.Finding {
	finding := diag.Finding{Claim: string(capability.Unanalysed), Reason: use.Text, Suggestion: unreadAdvice}
	if line := j.denied[capability.Unanalysed]; line > 0 {
		finding.Message = fmt.Sprintf("unanalysed code%s is denied by %s", inBrackets(use.Detail), j.at(line))
		return finding
	}
	finding.Message = fmt.Sprintf("was not read%s, so it cannot be checked against %s", inBrackets(use.Detail),
		j.at(j.firstLine()))
	if slices.Contains(neverRead, use.Detail) {
		finding.Severity = diag.Warning
	}
	return finding
}

// judgeSources goes by installers alone: a manifest's "repository" is only its author's word.
func (j *judgement) judgeSources(records []provenance.Record) {
	for _, r := range records {
		finding := diag.Finding{Claim: r.Origin, Suggestion: "install it from an allowed source"}
		covers := func(e exception) bool { return allowsSource(e.sources, r.Origin) }
		switch {
		case r.Kind == provenance.Manifest:
			continue
		case r.Unreadable != "":
			covers, finding.Claim, finding.Suggestion = allows(capability.Unanalysed), "source", "restore the file"
			finding.Message = fmt.Sprintf("cannot be read, so no source can be checked against %s: %s",
				j.at(j.sources.line), r.Unreadable)
		case allowsSource(j.sources.items, r.Origin):
			continue
		default:
			finding.Message = fmt.Sprintf("%s comes from %s, which %s does not allow", diag.Quote(j.unit.Path()),
				diag.Quote(r.Origin), j.at(j.sources.line))
		}
		if !j.isExcepted(j.unit.MainPath(), covers) {
			j.add(path.Join(j.unit.Tree.WorkDir, r.File), r.Line, finding)
		}
	}
}
