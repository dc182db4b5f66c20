package cli

import (
	"errors"
	"fmt"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/drift/lineage"
	"github.com/skillvet/skillvet/core/internal/drift/provenance"
	"github.com/skillvet/skillvet/core/internal/git"
)

// addUpstreams follows the upstreams that the user gave or, if there are none, suggests those that are recorded.
func (t *tracer) addUpstreams(trace *lineage.Trace, records []provenance.Record) error {
	var upstreams []lineage.Upstream
	for _, typed := range t.upstreams {
		repo, err := t.openUpstream(typed)
		if err != nil {
			return fmt.Errorf("--upstream: %w", err)
		}
		upstreams = append(upstreams, lineage.Upstream{Name: git.ShowURL(typed), Repo: repo})
	}
	if upstreams == nil {
		for _, record := range records {
			trace.Notes = append(trace.Notes, lineage.Hint(record))
		}
	}
	return trace.AddUpstreams(upstreams, records)
}

func (t *tracer) openUpstream(typed string) (*git.Repo, error) {
	if err := git.CheckURL(typed); err != nil {
		return nil, err
	}
	if t.Git == nil {
		return nil, git.ErrUnavailable
	}
	if !git.IsURL(typed) {
		clone, err := t.tree.Real(t.path(typed))
		if err != nil {
			return nil, fmt.Errorf("%s: %s; pass a clone, or a whole git URL such as https://github.com/OWNER/REPO",
				typed, diag.Cause(err))
		}
		repo, err := git.OpenNamed(t.Git, clone.Path)
		if err == nil && repo.Dir != clone.Path {
			err = errors.New("not the root of a git repository")
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", typed, err)
		}
		return repo, nil
	}
	dir, remove, err := t.TempDir()
	if err != nil {
		return nil, errors.New("cannot make a folder to clone into: " + diag.Cause(err))
	}
	t.cleanups = append(t.cleanups, remove)
	return git.Clone(t.Git, typed, dir)
}
