package cli

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/skillvet/skillvet/core"
	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/drift/approval"
	"github.com/skillvet/skillvet/core/internal/drift/lock"
	"github.com/skillvet/skillvet/core/internal/drift/version"
	"github.com/skillvet/skillvet/core/internal/engine"
	"github.com/skillvet/skillvet/core/internal/lint"
	"github.com/skillvet/skillvet/core/internal/rules"
	"github.com/skillvet/skillvet/core/internal/secret"
	"github.com/skillvet/skillvet/core/internal/tree"
)

func (p *approver) newSigner() approval.Signer {
	clean := func(text string) string { return strings.TrimSpace(secret.Redact(strings.ToValidUTF8(text, "?"))) }
	signature := lock.Signature{By: clean(p.by), Reason: clean(p.reason), Skillvet: core.Version}
	isStated := signature.By+signature.Reason != ""
	if signature.By == "" {
		signature.By = clean(cmp.Or(p.gitIdentity(), p.getenv("USER"), p.getenv("USERNAME")))
	}
	if p.Now != nil {
		signature.At = p.Now().UTC().Format(time.RFC3339)
	}
	return approval.Signer{Signature: signature, IsStated: isStated}
}

// gitIdentity returns "NAME <ADDRESS>" as a commit here would have it, or "" where git could only guess.
func (a *app) gitIdentity() string {
	if a.Git == nil {
		return ""
	}
	out, err := a.Git(a.Dir, nil, "-c", "user.useConfigOnly=true", "var", "GIT_AUTHOR_IDENT")
	if end := strings.LastIndexByte(string(out), '>'); err == nil && end >= 0 {
		return string(out[:end+1])
	}
	return ""
}

// safetyErrors returns the errors that check's safety rules find in the new versions. No configuration,
// comment or baseline applies.
func (p *approver) safetyErrors(ctx context.Context, pairs []version.Pair) ([]diag.Finding, error) {
	settings := engine.Settings{NoSuppressions: true}
	for _, rule := range rules.All() {
		if !rule.Guards() {
			settings.Flags.Ignore = append(settings.Flags.Ignore, rule.Name)
		}
	}
	for _, pair := range pairs {
		if v := pair.New; v != nil && v.Location != nil {
			settings.Paths = append(settings.Paths, cmp.Or(v.Location.Tree.Archive, v.Dir))
		}
	}
	if settings.Paths == nil {
		return nil, nil
	}
	outcome, err := engine.Check(ctx, p.newSnapshot(), settings)
	if err != nil {
		return nil, err
	}
	owner := ownerIn(p.tree, pairs)
	return slices.DeleteFunc(outcome.Findings, func(finding diag.Finding) bool {
		return finding.Severity != diag.Error || owner(&finding) == nil
	}), nil
}

// ownerIn returns the function that finds the new version to which a finding belongs, or nil.
func ownerIn(t *tree.Tree, pairs []version.Pair) func(*diag.Finding) *version.Version {
	type key struct{ kind, dir string }
	versions := map[key]*version.Version{}
	for _, pair := range pairs {
		if pair.New != nil {
			versions[key{pair.New.Kind, pair.New.Dir}] = pair.New
		}
	}
	return func(finding *diag.Finding) *version.Version {
		for dir := path.Join(t.WorkDir, finding.Unit); ; dir = tree.Parent(dir) {
			if v := cmp.Or(versions[key{finding.Kind, dir}], versions[key{version.Plugin, dir}],
				versions[key{version.Skill, dir}]); v != nil || dir == "." {
				return v
			}
		}
	}
}

// overrides describes, for each version, the errors that --force passes over.
func overrides(t *tree.Tree, pairs []version.Pair, findings []diag.Finding) map[*version.Version][]string {
	owner, byVersion := ownerIn(t, pairs), map[*version.Version][]string{}
	for _, finding := range findings {
		fault := finding.Rule
		if fault == lint.PolicyRule {
			fault += ": " + finding.Claim
		}
		if v := owner(&finding); finding.Severity == diag.Error && !slices.Contains(byVersion[v], fault) {
			byVersion[v] = append(byVersion[v], fault)
		}
	}
	return byVersion
}
