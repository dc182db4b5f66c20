package cli

import (
	"errors"
	"fmt"

	"github.com/skillvet/skillvet/core/internal/clawhub"
	"github.com/skillvet/skillvet/core/internal/drift/lineage"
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
	return trace, t.addUpstreams(trace, nil)
}
