package drift

import (
	"path"
	"strings"

	"github.com/skillvet/skillvet/core/internal/capability/signature"
	"github.com/skillvet/skillvet/core/internal/drift/profile"
	"github.com/skillvet/skillvet/core/internal/literal"
)

// systemPrograms are what scripts and agents commonly run, beyond the programs that have a signature.
const systemPrograms = "arch awk base64 basename bc cat cc clang cmake cmp column comm cut date df diff dirname du " +
	"egrep expr fd fgrep file find g++ gcc getopt grep gunzip gzip head hostname id java jq ld less ls make man " +
	"md5sum mktemp more nl nproc od paste patch pgrep ps readlink realpath rev rg sed seq sha256sum shasum sleep " +
	"sort stat tac tail tar tput tr tree uname uniq unzip vi vim wc which whoami xxd xz yes yq zip"

// judgePrograms finds what a plugin newly puts on the PATH. Under the name of a common program, a file
// may run in that program's place although nothing refers to it, so a mere rename counts too.
func (c *comparison) judgePrograms() {
	var shadowing, others []profile.Fact
	for _, name := range c.pair.New.Programs() {
		// A plugin whose folder is also a skill leaves these files to the skill, unless the plugin is new.
		isNew := c.IsPlugin
		if c.pair.Old != nil {
			isNew = c.new.Has(name) && !c.old.Has(name)
		}
		switch fact := (profile.Fact{Path: name, Detail: path.Base(name)}); {
		case !isNew:
		case isCommonProgram(fact.Detail):
			shadowing = append(shadowing, fact)
		default:
			others = append(others, fact)
		}
	}
	if len(shadowing) > 0 {
		c.reason(Yes, "grant", "puts a file on the PATH under a common program's name: "+Listed(profile.Details(shadowing)),
			shadowing...)
		for _, fact := range shadowing {
			c.files.raise(fact.Path, CapabilityExpanding)
		}
		c.Class = max(c.Class, CapabilityExpanding)
		c.tally.capabilities++
	}
	if len(others) > 0 {
		c.reason(Watch, "grant", "adds to the programs on the PATH: "+Listed(profile.Details(others)), others...)
		c.tally.light++
	}
}

func isCommonProgram(name string) bool {
	name = strings.ToLower(name)
	// Windows finds a program without these extensions.
	if extension := path.Ext(name); literal.InList(".exe .com .cmd .bat .ps1", extension) {
		name = strings.TrimSuffix(name, extension)
	}
	return literal.InList(systemPrograms, name) || signature.IsCommandLine(name)
}
