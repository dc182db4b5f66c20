package plugin

import (
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/jsondoc"
)

// nameRule is what a format asks of a plugin's name.
type nameRule struct {
	// fault says, as the end of a sentence, what is wrong with a name. It returns "" for a good one.
	fault  func(name string) string
	effect Effect
	// reservesVendor is set where the validator keeps some prefixes for the host's maker.
	reservesVendor bool
}

const (
	lowerCase    = "abcdefghijklmnopqrstuvwxyz0123456789"
	alphanumeric = lowerCase + "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	// maxStandardName is from section 5.5 of Agent Plugins 1.0.0.
	maxStandardName = 64
)

func isMadeOf(name, characters string) bool { return strings.Trim(name, characters) == "" }

func spaceInName(name string) string {
	if strings.Contains(name, " ") {
		return "holds a space"
	}
	return ""
}

func notAlphanumericName(name string) string {
	if !isMadeOf(name, alphanumeric+"-") {
		return "holds more than ASCII letters, digits and hyphens"
	}
	return ""
}

// notIdentifier is for both halves of Claude Code's PLUGIN@MARKETPLACE.
func notIdentifier(name string) string {
	switch {
	case !isMadeOf(name, alphanumeric+"._-"):
		return `holds more than ASCII letters, digits, ".", "_" and "-"`
	case !isMadeOf(name[:1], alphanumeric):
		return "does not start with a letter or digit"
	}
	return ""
}

func notLowerCaseName(name string) string {
	switch {
	case !isMadeOf(name, lowerCase+".-"):
		return `holds more than lower-case ASCII letters, digits, "." and "-"`
	case strings.Trim(name, ".-") != name:
		return "does not start and end with a letter or digit"
	}
	return ""
}

func notStandardName(name string) string {
	switch {
	case strings.Contains(name, "--") || strings.Contains(name, ".."):
		return `holds "--" or ".."`
	case len(name) > maxStandardName:
		return "is longer than 64 characters"
	}
	return notLowerCaseName(name)
}

// checkName reports the name of a manifest, entry or marketplace, and whether it passes.
func (r *reporter) checkName(file string, name jsondoc.Value, rule nameRule) bool {
	if name.Kind != jsondoc.String || rule.fault == nil {
		return true
	}
	fault := "is empty"
	if name.Text != "" {
		fault = rule.fault(name.Text)
	}
	if fault != "" {
		r.reportName(file, name, fault, rule.effect)
	}
	return fault == ""
}

func (r *reporter) reportName(file string, name jsondoc.Value, fault string, effect Effect) {
	r.report(file, Problem{
		Fault: InvalidName, Effect: effect, Span: name.Span, Claim: name.Text,
		Message: "the name " + diag.Quote(name.Text) + " " + fault, Suggestion: "choose another name",
	})
}

// vendorPrefixes are refused by Claude Code's validator, though its loader takes them.
var vendorPrefixes = []string{"claude-", "anthropic-", "anthropics-", "cc-plugin-"}

// isVendor reports whether an author or owner is the maker of Claude Code, who may use its names.
// The host goes by the repository that a marketplace comes from, which the files do not tell.
func isVendor(person jsondoc.Value) bool {
	return strings.EqualFold(person.TextOf("name"), "anthropic") ||
		strings.HasSuffix(person.TextOf("email"), "@anthropic.com")
}

// imitatesVendor follows the documented examples, official-claude-plugins and anthropic-plugins-v2.
func imitatesVendor(name string) bool {
	name = fold(name)
	return strings.HasPrefix(name, "anthropicplugins") ||
		slices.ContainsFunc([]string{"claude", "anthropic"}, func(vendor string) bool {
			return strings.Contains(name, "official"+vendor)
		})
}
