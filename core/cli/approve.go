package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/drift/approval"
	"github.com/skillvet/skillvet/core/internal/drift/lock"
	"github.com/skillvet/skillvet/core/internal/drift/version"
	"github.com/skillvet/skillvet/core/internal/report"
	"github.com/skillvet/skillvet/core/internal/tree"
)

// approver is one run of the approve command.
type approver struct {
	*output
	lock       *string
	policy     *policyFlag
	by, reason string
	force      bool

	tree   *tree.Tree
	survey *version.Survey
	signer approval.Signer
}

func (a *app) approveCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "approve [PATH...]",
		Short: "Record skills as audited in " + lock.FileName,
		Long: "Record skills and plugins as audited in " + lock.FileName + ", for \"verify\" to compare with, and\n" +
			"show what is accepted beyond the last approval. A PATH may also be a skill's name. Entries\n" +
			"outside the paths stay as they are; those of skills that are gone from them are dropped.\n\n" +
			"Exit status: 0 recorded, 1 refused under --policy, 2 the run could not be made.",
		Example: "  skillvet approve\n  skillvet approve pdf --reason \"Read the new upload script\"\n" +
			"  skillvet approve skills/pdf --policy policy.toml",
	}
	p := &approver{output: a.addOutput(command, driftFormats...), lock: addLockFlag(command), policy: a.addPolicy(command)}
	flags := command.Flags()
	flags.StringVar(&p.by, "by", "", "record `NAME` as the reviewer (default: your name and address in git)")
	flags.StringVar(&p.reason, "reason", "", "record `TEXT` as the reason")
	flags.BoolVar(&p.force, "force", false, "approve in spite of breaches and safety errors; needs --reason")
	command.RunE = func(_ *cobra.Command, args []string) error { return p.run(command.Context(), args) }
	return command
}

func (p *approver) run(ctx context.Context, args []string) error {
	if p.force && strings.TrimSpace(p.reason) == "" {
		return errors.New("--force needs a --reason, which the lock records")
	}
	if err := p.policy.read(); err != nil {
		return err
	}
	p.tree = p.newTree()
	file, err := p.openLock(p.tree, *p.lock)
	if err != nil {
		return err
	}
	// Without a path, mending a conflict would approve everything unread.
	if file.conflict != nil && len(args) == 0 {
		return file.conflict
	}
	if args, err = p.locateForReview(p.tree, args, file.versions(p.tree).Versions); err != nil {
		return err
	}
	if p.survey, err = file.survey(&version.Reader{User: p.user(), Git: p.Git}, p.tree, p.paths(args)); err != nil {
		return err
	}
	result, err := p.approve(ctx, file, p.paths(args))
	if err != nil {
		return err
	}
	if result.Refused {
		p.status = exitFail
	}
	switch p.format.value {
	case "json":
		return p.writeJSON(result)
	case "markdown":
		return p.write(report.ApprovalMarkdown(result))
	}
	return p.write(report.ApprovalText(result, p.style()))
}

func (p *approver) approve(ctx context.Context, file *lockFile, paths []string) (*approval.Report, error) {
	pairs, err := p.survey.PairWith(file.versions(p.tree))
	if err == nil {
		err = p.keepOutOfPairs(p.tree, pairs)
	}
	if err != nil {
		return nil, err
	}
	safety, err := p.safetyErrors(ctx, pairs)
	if err != nil {
		return nil, err
	}
	breaches := p.policy.breaches(p.tree, pairs, paths)
	if p.signer = p.newSigner(); p.force {
		p.signer.Overrides = overrides(p.tree, pairs, slices.Concat(safety, breaches))
	}
	result, text := p.record(file, pairs)
	isRefused := p.policy.Policy != nil && !p.force && (len(safety) > 0 || hasError(breaches))
	if text != "" && !isRefused {
		// The slow work is done by now, so other runs wait only briefly.
		err = p.exclusively(result.Lock, func() (err error) {
			result, err = p.writeLock(file, result, text)
			return err
		})
	}
	if err != nil {
		return nil, err
	}
	result.Refused, result.SafetyErrors = isRefused, append(result.SafetyErrors, safety...)
	result.Breaches = append(result.Breaches, breaches...)
	return result, nil
}

// writeLock writes the text that was made of a file, or makes it again if another run has written meanwhile.
func (p *approver) writeLock(file *lockFile, result *approval.Report, text string) (*approval.Report, error) {
	now, err := p.readLock(p.newTree(), file.path)
	if err != nil {
		return nil, err
	}
	if now.text != file.text {
		pairs, err := p.survey.PairWith(now.versions(p.tree))
		if err != nil {
			return nil, err
		}
		if result, text = p.record(now, pairs); text == "" {
			return result, nil
		}
	}
	// One entry that cannot be read back would cost all the others.
	if _, err := lock.Parse(text); err != nil {
		damage, _ := errors.AsType[lock.Damage](err)
		return nil, fmt.Errorf("%s was not written, as %s; a lock needs names in UTF-8", result.Lock,
			cmp.Or(string(damage), "two of its paths would be alike"))
	}
	return result, p.writeFile(result.Lock, []byte(text))
}

// record approves the pairs in a lock. It returns the file's new text, or "" if the file can stay as it is.
func (p *approver) record(file *lockFile, pairs []version.Pair) (result *approval.Report, text string) {
	before := file.String()
	result = approval.Record(file.Lock, pairs, p.signer)
	result.Lock = p.tree.Show(file.path)
	isApproved := map[lock.Clash]bool{}
	for _, entry := range file.Skills {
		isApproved[lock.Clash{Path: entry.Path}] = true
	}
	for _, entry := range file.Plugins {
		isApproved[lock.Clash{IsPlugin: true, Path: entry.Path}] = true
	}
	for _, clash := range file.clashes {
		if !isApproved[clash] {
			result.Clashes = append(result.Clashes, p.tree.Show(path.Join(path.Dir(file.path), clash.Path)))
		}
	}
	if file.conflict != nil {
		result.Notes = append(result.Notes, "the merge conflict is resolved with the entries of both sides")
	}
	if file.exists && file.Format < lock.Format {
		result.Notes = append(result.Notes, "the lock moves to format 2, which skillvet 0.1.0 cannot read; "+
			"its entries are kept, and "+diag.Quote("verify")+" now expects plugins to be approved too")
	}
	if text = file.String(); text == before && len(result.Notes) == 0 {
		text = ""
	}
	return result, text
}
