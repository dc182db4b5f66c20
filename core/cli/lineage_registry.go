package cli

import (
	"errors"
	"fmt"

	"github.com/skillvet/skillvet/core/internal/clawhub"
	"github.com/skillvet/skillvet/core/internal/drift/lineage"
	"github.com/skillvet/skillvet/core/internal/drift/provenance"
)

var errNoNetwork = errors.New("this build cannot use the network, as the native program and npx skillvet can; " +
	"download the versions and use --chain")

func (t *tracer) fromRegistry(typed string) (*lineage.Trace, error) {
	address, err := clawhub.ParseAddress(typed, t.registry)
	if err != nil {
		return nil, err
	}
	if t.Get == nil {
		return nil, errNoNetwork
	}
	site := &clawhub.Client{Site: address.Site, Get: t.Get, Now: t.Now, Sleep: t.Sleep, Progress: t.showStep}
	trace, err := lineage.FromRegistry(&t.reader, site, address.Name)
	if err != nil {
		return nil, fmt.Errorf("cannot trace %s on %s: %w", address.Name, address.Site, err)
	}
	if t.since == "" {
		if err := t.markApprovedRelease(trace, address.Site.String()); err != nil {
			return nil, err
		}
	}
	return trace, t.addUpstreams(trace, nil)
}

// markApprovedRelease takes as audited the published version that the lock says was installed.
func (t *tracer) markApprovedRelease(trace *lineage.Trace, site string) error {
	file, err := t.requireLock(t.tree, *t.lock)
	if err != nil {
		return err
	}
	origin := provenance.Normal(site + "/" + trace.Published.String())
	for _, entry := range file.Skills {
		for _, source := range entry.Sources {
			if source.Kind != provenance.ClawHub || source.Origin != origin {
				continue
			}
			if err := trace.AuditedAt(source.Version); err != nil {
				trace.Notes = append(trace.Notes, "the verdict is not since the approved version, as "+err.Error())
			}
			return nil
		}
	}
	return nil
}
