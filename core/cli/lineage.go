package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/skillvet/skillvet/core/internal/clawhub"
	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/drift"
	"github.com/skillvet/skillvet/core/internal/drift/lineage"
	"github.com/skillvet/skillvet/core/internal/drift/provenance"
	"github.com/skillvet/skillvet/core/internal/drift/version"
	"github.com/skillvet/skillvet/core/internal/git"
	"github.com/skillvet/skillvet/core/internal/near"
	"github.com/skillvet/skillvet/core/internal/report"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// tracer is one run of the lineage command.
type tracer struct {
	*judge
	tree      *tree.Tree
	isChain   bool
	since     string
	registry  string
	lock      *string
	upstreams []string
	// cleanups remove the clones of upstreams.
	cleanups []func()
}

func (a *app) lineageCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "lineage {SKILL | --chain A B...}",
		Short: "Trace a skill's drift through its generations",
		Long: "Trace a skill's drift through its generations. SKILL is a path or a name; its generations\n" +
			"come from git history, across renames, and from the repositories that it was copied from.\n" +
			"SKILL may also be clawhub:OWNER/SLUG or the URL of a page on ClawHub, whose published\n" +
			"versions are then downloaded.\n" +
			"The audited generation is the one that --since names, or else the one in the lock, or else\n" +
			"the first.\n\n" + driftExitHelp,
		Example: "  skillvet lineage pdf\n  skillvet lineage skills/pdf --since v1.0 --format markdown\n" +
			"  skillvet lineage pdf --upstream https://github.com/OWNER/REPO\n" +
			"  skillvet lineage clawhub:OWNER/SLUG --since 1.2.0\n" +
			"  skillvet lineage --chain v1.zip v2.zip skills/pdf",
	}
	t := &tracer{judge: a.addJudge(command), lock: addLockFlag(command)}
	flags := command.Flags()
	flags.BoolVar(&t.isChain, "chain", false,
		"take the arguments as the generations, oldest first: folders, archives or REF:PATH")
	flags.StringVar(&t.since, "since", "", "take the generation at git `REF`, or that version, as the audited one")
	flags.StringVar(&t.registry, "registry", "", "ask the site at `URL` instead of "+clawhub.DefaultSite)
	flags.StringArrayVar(&t.upstreams, "upstream", nil,
		"look for the fork point in `REPO`, a clone or a git URL (repeatable)")
	command.RunE = func(_ *cobra.Command, args []string) error {
		if flags.Changed("since") && t.since == "" {
			return errors.New("--since: the git ref is empty")
		}
		// An unset variable in a script must not send the request to the default site.
		if flags.Changed("registry") && (t.registry == "" || t.isChain) {
			return errors.New("--registry takes a site's URL, and cannot be used with --chain")
		}
		return t.run(args)
	}
	return command
}

func (t *tracer) run(args []string) error {
	defer func() {
		for _, remove := range t.cleanups {
			remove()
		}
	}()
	t.tree = t.newTree()
	var trace *lineage.Trace
	var err error
	switch {
	case t.isChain && len(args) > 1:
		trace, err = t.fromChain(args)
	case !t.isChain && len(args) == 1 && (t.registry != "" || clawhub.IsAddress(args[0])):
		trace, err = t.fromRegistry(args[0])
	case !t.isChain && len(args) == 1:
		trace, err = t.fromHistory(args[0])
	default:
		return errors.New(`lineage takes one skill, or --chain and two or more versions; see "skillvet lineage --help"`)
	}
	if err != nil {
		return err
	}
	if t.since != "" {
		if err := trace.AuditedAt(t.since); err != nil {
			return fmt.Errorf("--since: %w", err)
		}
	}
	r := trace.Report(t.threshold)
	t.setStatus(&drift.Report{Verdict: r.Verdict, Skills: []*drift.Skill{r.Subject().Skill}})
	switch t.format.value {
	case "json":
		return t.writeJSON(r)
	case "markdown":
		return t.write(report.LineageMarkdown(r))
	}
	return t.write(report.LineageText(r, t.style()))
}

func (t *tracer) fromChain(args []string) (*lineage.Trace, error) {
	collections := make([]*version.Collection, len(args))
	for i, typed := range args {
		if slices.Contains(args[:i], typed) {
			return nil, fmt.Errorf("%s is in the chain twice", typed)
		}
		c, err := t.collect(t.tree, typed)
		if err != nil {
			return nil, err
		}
		collections[i] = c
	}
	versions, err := chainSubjects(collections, args)
	if err != nil {
		return nil, err
	}
	if err := t.keepOutOfVersions(t.tree, versions...); err != nil {
		return nil, err
	}
	trace := lineage.FromChain(&t.reader, versions, args)
	return trace, t.addUpstreams(trace, versions[0].Records)
}

func (t *tracer) fromHistory(typed string) (*lineage.Trace, error) {
	location, err := t.find(typed)
	if err != nil {
		return nil, err
	}
	today, err := t.reader.ReadCheckout(location)
	if err == nil {
		today, err = t.reader.WithParts(today, true)
	}
	if err == nil {
		err = t.keepOutOfVersions(t.tree, today)
	}
	if err != nil {
		return nil, err
	}
	records := today.Records
	repo, err := t.repositoryOf(location)
	if err != nil && (len(t.upstreams) == 0 || !errors.Is(err, git.ErrNoRepository)) {
		return nil, noHistory(location, records, err)
	}
	trace, err := lineage.FromHistory(&t.reader, repo, today)
	if err == nil {
		err = t.addUpstreams(trace, records)
	}
	if err == nil && t.since == "" {
		err = t.markApproved(trace, location)
	}
	return trace, err
}

func (t *tracer) repositoryOf(location *unit.Location) (*git.Repo, error) {
	if location.Tree.Archive != "" {
		return nil, git.ErrNoRepository
	}
	return git.Open(t.Git, location.Dir)
}

func noHistory(location *unit.Location, records []provenance.Record, cause error) error {
	advice := "give its versions with --chain"
	if errors.Is(cause, git.ErrNoRepository) {
		advice += ", or its source with --upstream"
		if len(records) > 0 {
			advice = lineage.Hint(records[0])
		}
	}
	return fmt.Errorf("cannot read the history of %s: %w; %s", location.Path(), cause, advice)
}

// find returns the one skill at a path or, if there is no such path, of a name below the working directory.
func (t *tracer) find(typed string) (*unit.Location, error) {
	if git.IsURL(typed) {
		return nil, fmt.Errorf("%s is a URL; name a skill that is here, and pass its repository's git URL with --upstream",
			git.ShowURL(typed))
	}
	root := t.path(typed)
	_, missing := t.tree.Lstat(root)
	isName := missing != nil && !strings.ContainsAny(typed, `/\`)
	if isName {
		root = t.Dir
	}
	found, err := unit.Discover(t.tree, []string{root}, nil)
	if err != nil {
		return nil, err
	}
	name := ""
	if isName {
		name = typed
	}
	if location := pluginAt(found, realPath(t.tree, root), name); location != nil {
		return location, nil
	}
	var names, paths []string
	var matches []*unit.Location
	for _, location := range found.Skills {
		if isName {
			if names = append(names, unit.Open(location).Name()); names[len(names)-1] != typed && location.Folder() != typed {
				continue
			}
		} else if location.Dir == realPath(t.tree, root) {
			return location, nil
		}
		matches, paths = append(matches, location), append(paths, location.Path())
	}
	switch {
	case len(matches) == 1:
		return matches[0], nil
	case len(matches) > 1:
		return nil, ambiguousSkillError(typed, paths)
	case isName:
		return nil, fmt.Errorf("no skill at or named %s%s", diag.Quote(typed),
			searchHint("the working directory and all below it", near.Name(typed, names)))
	}
	return nil, fmt.Errorf("no skill at or named %s", diag.Quote(typed))
}

func (t *tracer) markApproved(trace *lineage.Trace, location *unit.Location) error {
	file, err := t.requireLock(t.tree, *t.lock)
	if err != nil || !file.exists || location.Tree.Archive != "" {
		return err
	}
	pairs, err := file.pairs(&t.reader, t.tree, []string{location.Dir})
	if approved := approvedWhole(pairs, location); approved != nil {
		trace.AuditedAs(approved)
	}
	return err
}
