package loading

import (
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/frontmatter"
	"github.com/skillvet/skillvet/core/internal/hosts"
	"github.com/skillvet/skillvet/core/internal/lint"
	"github.com/skillvet/skillvet/core/internal/near"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// knownKeys are those that the specification or any host documents.
var knownKeys = []string{
	"name", "description", "license", "compatibility", "metadata", "allowed-tools", "dependencies",
	"when_to_use", "argument-hint", "arguments", "model", "agent", "disallowed-tools", "paths", "globs",
	"disable-model-invocation", "user-invocable", "background", "effort", "context", "shell", "hooks",
	"display-name", "default-enabled", "fallback", "slash", "icon", "color",
	"homepage", "command-dispatch", "command-tool", "command-arg-mode",
	// Claude Code takes these two in any of three spellings.
	"displayName", "display_name", "defaultEnabled", "default_enabled",
}

// grantingKeys give a skill power that it does not have while they are misspelt.
var grantingKeys = []string{"allowed-tools", "hooks", "command-dispatch", "command-tool"}

func foldKey(key string) string {
	return strings.ToLower(strings.ReplaceAll(strings.ReplaceAll(key, "-", ""), "_", ""))
}

// intendedKey returns the known key of which an unknown one is a near miss, or "".
func intendedKey(key string) string {
	if slices.Contains(knownKeys, key) {
		return ""
	}
	typed := foldKey(key)
	if isNegationOf(typed, "allowed-tools") {
		return "disallowed-tools"
	}
	best, nearest := "", len(typed)
	for _, known := range knownKeys {
		// One letter turns a short key into another real word: "mode", "agents", "path".
		limit := 0
		if len(known) >= len("metadata") && known != "arguments" || known == "license" {
			limit = 1
		}
		if len(known) > len("dependencies") || known == "description" {
			limit = 2
		}
		distance := near.Distance(typed, foldKey(known), limit)
		if distance <= limit && distance < nearest && !isVariant(typed, foldKey(known)) {
			best, nearest = known, distance
		}
	}
	return best
}

// isNegationOf reports whether a folded key is a known one with a word for "not" before it.
func isNegationOf(typed, known string) bool {
	prefix, found := strings.CutSuffix(typed, foldKey(known))
	return found && slices.Contains([]string{"no", "un", "non", "not"}, prefix)
}

// isVariant recognises a deliberate extension of a key, such as "description_zh".
func isVariant(typed, known string) bool {
	return len(typed) == len(known)+2 && strings.HasPrefix(typed, known)
}

// rename returns the fix that gives a field its intended key, or nil when another field has as good a
// claim to it, something else may have been meant, or the key would grant something.
func rename(p *lint.Pass, field *frontmatter.Field, intended string) *diag.Fix {
	type key struct{}
	claims := unit.Memo(p.Unit, key{}, func() map[string]int {
		counts := map[string]int{}
		for _, other := range p.Unit.Fields().Fields {
			counts[intendedKey(other.Key)]++
		}
		return counts
	})
	if claims[intended] > 1 || !isDistinctive(intended) || !accepts(intended, field.Value.Kind) {
		return nil
	}
	// Letters before a key may turn it into its opposite, or be how its author switched it off.
	hasPrefix := strings.HasPrefix(field.Key, "_") ||
		foldKey(field.Key) != foldKey(intended) && strings.HasSuffix(foldKey(field.Key), foldKey(intended))
	if hasPrefix || slices.Contains(grantingKeys, intended) || isNegationOf(foldKey(field.Key), "allowed-tools") {
		return nil
	}
	return diag.Replace(field.KeySpan, intended)
}

// isDistinctive tells a known key from a word such as "Context" or "Model", which may be the author's own label.
func isDistinctive(key string) bool {
	return strings.ContainsAny(key, "-_") || slices.Contains([]string{
		"name", "description", "license", "compatibility", "metadata",
	}, key)
}

// isOwnLabel reports whether a key is an everyday word with a capital, among custom keys written the same way.
func isOwnLabel(front *frontmatter.Frontmatter, key, intended string) bool {
	hasCapital := func(key string) bool { return key != "" && 'A' <= key[0] && key[0] <= 'Z' }
	return hasCapital(key) && strings.EqualFold(key, intended) && !isDistinctive(intended) &&
		slices.ContainsFunc(front.Fields, func(other frontmatter.Field) bool {
			return hasCapital(other.Key) && intendedKey(other.Key) == ""
		})
}

// misspelling returns the field that was meant to be an absent key, or nil.
func misspelling(front *frontmatter.Frontmatter, key string) *frontmatter.Field {
	for i := range front.Fields {
		if intendedKey(front.Fields[i].Key) == key {
			return &front.Fields[i]
		}
	}
	return nil
}

type unknownKeyOptions struct {
	Known []string `toml:"known" doc:"when not empty, the only keys allowed"`
	Allow []string `toml:"allow" doc:"custom keys that are never reported"`
}

func unknownKey() *lint.Rule {
	return &lint.Rule{
		Name:    "unknown-key",
		Summary: "a frontmatter key is a near miss of one that hosts know",
		Why: "Hosts ignore a key that they do not know, so the setting silently does nothing. --fix renames the " +
			"key, unless that would grant the skill something, as allowed-tools does. Other keys are reported " +
			"only if you set \"known\", or name a host that refuses them, such as claude.ai.",
		Bad:     lint.ExampleWithFrontmatter(lint.ExampleFrontmatter + "allowed_tools: Read\n"),
		Good:    lint.ExampleWithFrontmatter(lint.ExampleFrontmatter + "allowed-tools: Read\n"),
		Options: unknownKeyOptions{},
		Check: onFields(func(p *lint.Pass, front *frontmatter.Frontmatter) {
			options := lint.Options[unknownKeyOptions](p)
			closed, targets := len(options.Known) > 0, hosts.Named(p.Plan.Hosts)
			for i := range front.Fields {
				field := &front.Fields[i]
				if slices.Contains(options.Known, field.Key) || slices.Contains(options.Allow, field.Key) {
					continue
				}
				issue := lint.Issue{Span: field.KeySpan, Claim: field.Key}
				intended := intendedKey(field.Key)
				nearMiss := intended != "" && front.Field(intended) == nil && !isOwnLabel(front, field.Key, intended) &&
					(!closed || slices.Contains(options.Known, intended))
				refuser := slices.IndexFunc(targets, func(host *hosts.Profile) bool {
					return !host.Knows(field.Key) && host.Refuses(hosts.ExtraKey)
				})
				switch {
				case nearMiss && (intended == "name" || intended == "description"):
					continue // missing-name or missing-description has said so.
				case nearMiss:
					issue.Expected, issue.Message = intended, "no known host reads the key "+diag.Quote(field.Key)
					issue.Suggestion = "did you mean " + intended + "?"
					issue.Fix = rename(p, field, intended)
				case closed:
					issue.Message = "key " + diag.Quote(field.Key) + " is not one of " + strings.Join(options.Known, ", ")
				case refuser >= 0:
					issue.Message = targets[refuser].Title + " refuses a skill with the key " + diag.Quote(field.Key)
					issue.Suggestion = "move it under metadata, or drop it"
				default:
					continue
				}
				p.Report(issue)
			}
		}),
	}
}
