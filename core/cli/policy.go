package cli

import (
	"errors"
	"path"
	"slices"

	"github.com/spf13/cobra"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/drift/provenance"
	"github.com/skillvet/skillvet/core/internal/drift/version"
	"github.com/skillvet/skillvet/core/internal/lint"
	"github.com/skillvet/skillvet/core/internal/policy"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// policyFlag is --policy. A policy is never looked for, as it does not belong to what is under review.
type policyFlag struct {
	app   *app
	typed string
	// Policy is nil until it is read, and without the flag.
	*policy.Policy
}

func (a *app) addPolicy(command *cobra.Command) *policyFlag {
	f := &policyFlag{app: a}
	command.Flags().Var(f, "policy", "fail on what the policy in `FILE` forbids")
	return f
}

func (f *policyFlag) String() string { return f.typed }
func (f *policyFlag) Type() string   { return "string" }

// Set refuses what would quietly leave a policy out: an unset variable in a script, or a second file.
func (f *policyFlag) Set(typed string) error {
	if typed == "" || f.typed != "" {
		return errors.New("give one file")
	}
	f.typed = typed
	return nil
}

func (f *policyFlag) read() (err error) {
	if f.typed != "" {
		f.Policy, err = policy.Read(f.app.newTree(), f.app.path(f.typed))
	}
	return err
}

// addTo adds to a check the breaches at some FS paths, including those that its configuration excludes.
func (f *policyFlag) addTo(result *lint.Result, paths []string) error {
	if f.Policy == nil {
		return nil
	}
	t := f.app.newTree()
	found, err := unit.Discover(t, paths, nil)
	if err != nil {
		return err
	}
	scope := f.scope(t, paths)
	scope.Unread = slices.DeleteFunc(found.Strays, func(stray unit.Stray) bool { return stray.Kind != unit.Unreadable })
	scope.Units = slices.Concat(found.Skills, found.OfKind(unit.Plugin))
	isRead := map[string]bool{}
	for _, plugin := range found.OfKind(unit.Plugin) {
		isRead[plugin.Dir] = true
	}
	for _, location := range slices.Concat(found.OfKind(unit.Agent), found.OfKind(unit.Command)) {
		if !isRead[location.Plugin] {
			scope.Units = append(scope.Units, location)
		}
	}
	result.Add(f.Check(scope))
	return nil
}

// breaches judges the new versions of a comparison at some FS paths. It is nil without a policy.
func (f *policyFlag) breaches(t *tree.Tree, pairs []version.Pair, paths []string) []diag.Finding {
	if f.Policy == nil {
		return nil
	}
	scope := f.scope(t, paths)
	for _, pair := range pairs {
		switch v := pair.New; {
		case v == nil:
		case v.Location != nil:
			scope.Units = append(scope.Units, v.Location)
		default:
			scope.Unread = append(scope.Unread, unit.Stray{
				Spot: unit.Spot{Tree: t, Path: v.Dir, Repo: unit.RepositoryOf(t, path.Dir(v.Dir))},
				Kind: unit.Unreadable, Err: errors.New("its files could not be read"),
			})
		}
	}
	return f.Check(scope)
}

// scope starts the paths of exceptions at the repository that the user is in or else at the one that
// was named. A repository inside a skill never counts, or the skill could choose its own paths.
func (f *policyFlag) scope(t *tree.Tree, paths []string) policy.Scope {
	var roots []string
	here := unit.RepositoryOf(t, realPath(t, t.WorkDir))
	if unit.IsRepository(t, here) {
		roots = append(roots, here)
	}
	for _, name := range paths {
		roots = append(roots, unit.RepositoryOf(t, folderAround(t, name)))
	}
	slices.Sort(roots)
	roots = slices.Compact(roots)
	return policy.Scope{User: f.app.user(), Root: func(name string) string {
		if i := slices.IndexFunc(roots, func(root string) bool { return tree.Within(root, name) }); i >= 0 {
			return roots[i]
		}
		return here
	}}
}

// user says where installers keep the user's own records.
func (a *app) user() (user provenance.User) {
	if a.Home != "" {
		user.Home = realPath(a.newTree(), a.Home)
	}
	if state := a.getenv("XDG_STATE_HOME"); state != "" {
		user.StateHome = a.path(state)
	}
	return user
}

func hasError(findings []diag.Finding) bool {
	return slices.ContainsFunc(findings, func(finding diag.Finding) bool { return finding.Severity == diag.Error })
}
