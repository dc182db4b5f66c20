package manifest

import (
	"github.com/skillvet/skillvet/core/internal/capability"
	"github.com/skillvet/skillvet/core/internal/capability/signature"
	"github.com/skillvet/skillvet/core/internal/command"
	"github.com/skillvet/skillvet/core/internal/diag"
)

func (s reader) scanPackageJSON() {
	root, ok := s.parseJSON()
	if !ok {
		s.Add(capability.Unanalysed, capability.ReasonSyntax, diag.Span{})
		return
	}
	for _, script := range root.get("scripts").children {
		s.Embed(command.Shell, script.text, script.keySpan, false)
	}
	s.RaiseConcern(capability.InScript)
	for _, group := range []string{"dependencies", "devDependencies", "optionalDependencies"} {
		for _, entry := range root.get(group).children {
			s.addDependency("npm", entry.key, signature.NpmSourceOf(entry.text), entry.keySpan.Start)
		}
	}
	// These add no package of their own, but can swap one for another.
	for _, group := range []node{
		root.get("peerDependencies"), root.get("overrides"), root.get("resolutions"), root.get("pnpm", "overrides"),
	} {
		group.walk(func(entry node, _ []string) {
			if source := signature.NpmSourceOf(entry.text); source != "" {
				s.addDependency("npm", entry.key, source, entry.keySpan.Start)
			}
		})
	}
}
