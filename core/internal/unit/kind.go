package unit

// Kind says what a unit is.
type Kind uint8

// The kinds of unit.
const (
	Skill        Kind = iota // a folder with a SKILL.md
	Plugin                   // a folder that a host installs as a whole
	Marketplace              // a file that lists plugins
	Agent                    // a Markdown file that defines a subagent
	Command                  // a file that defines a slash command
	Instructions             // a file such as AGENTS.md, which a host reads in every conversation
	Document                 // any other Markdown file outside a skill; no host loads it
)

// Loaded lists the kinds that a host reads.
var Loaded = []Kind{Skill, Plugin, Marketplace, Agent, Command, Instructions}

func (k Kind) String() string {
	return [...]string{"skill", "plugin", "marketplace", "agent", "command", "instructions", "document"}[k]
}

// MarshalText writes the kind's name.
func (k Kind) MarshalText() ([]byte, error) { return []byte(k.String()), nil }

// IsFolder reports whether a unit of this kind is a folder of files. Any other is its main file alone.
func (k Kind) IsFolder() bool { return k == Skill || k == Plugin }
