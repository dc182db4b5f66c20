package lint

// ConfigEffect says what a configuration file did to a run, so that it hides nothing unnoticed.
type ConfigEffect struct {
	Path string `json:"path"`
	// Excluded counts the files and folders that it hid.
	Excluded int `json:"excluded"`
	// Silenced names the guarding rules that it turned off or down.
	Silenced []string `json:"silenced_safety_rules"`
}

// Guards reports whether a rule is one that a skill under review would gain by silencing: a safety
// rule, or the one that says what those did not read.
func (r *Rule) Guards() bool { return r.Family == "safety" || r.Name == LimitRule }
