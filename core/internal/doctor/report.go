package doctor

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/secret"
)

// Report is the outcome of an examination, in the shape of the doctor command's JSON. Its paths are
// relative to the working directory.
type Report struct {
	Version int     `json:"version"`
	Hosts   []Host  `json:"hosts"`
	Skills  []Skill `json:"skills"`
	// Name is the one that was asked about. When no skill has it, Nearest may suggest another.
	Name    string `json:"name,omitempty"`
	Nearest string `json:"nearest,omitempty"`
	// Searched are the skills folders that were looked through.
	Searched []string `json:"searched"`
	// Unread are the settings files and folders that may matter and could not be read.
	Unread []Unread `json:"unread"`

	// Inputs are the FS paths of the settings files and of the installed skills.
	Inputs []string `json:"-"`
	// NoSkillAt is the path that was asked about, when Name is a path and no skill is there.
	NoSkillAt string `json:"-"`
	// DisplayPath writes one of the report's paths for a person, with "~" for the home folder.
	DisplayPath func(shown string) string `json:"-"`
}

// Host is a host that was examined.
type Host struct {
	Name  string `json:"name"`
	Title string `json:"title"`
	// FoundAt is the folder or file that shows the host to be in use, or empty when there is none.
	FoundAt string `json:"found_at"`
}

// Skill is one skill, or something that was meant to be one.
type Skill struct {
	Name string `json:"name"`
	Path string `json:"path"`
	// Plugin names the installed plugin that holds the skill.
	Plugin string `json:"plugin,omitempty"`
	// Offered is false when it is certain that none of the hosts offers the skill.
	Offered bool               `json:"offered"`
	Hosts   map[string]Verdict `json:"hosts"`
	// Notes hold for every host.
	Notes []Reason `json:"notes"`
}

// Status says whether a host offers a skill. Greater is worse.
type Status uint8

// The statuses.
const (
	Offered Status = iota
	Limited        // offered, but not in every way, not always, or with something lost
	Unknown
	NotOffered
)

func (s Status) String() string {
	return [...]string{"offered", "limited", "unknown", "not-offered"}[s]
}

// MarshalText writes the status's name.
func (s Status) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// Verdict is what one host does with one skill.
type Verdict struct {
	Status Status `json:"status"`
	// Name is what the host calls the skill, where it finds it.
	Name    string   `json:"name,omitempty"`
	Reasons []Reason `json:"reasons"`
}

// Reason is one thing that keeps a host from offering a skill in full.
type Reason struct {
	// Cause is one of the constants below, and Fault names the fault when the cause is one.
	Cause  string `json:"cause"`
	Fault  string `json:"fault,omitempty"`
	Status Status `json:"status"`
	// Message says what is the case and Suggestion what to do, in lower case with no full stop.
	Message    string `json:"message"`
	Suggestion string `json:"suggestion"`
	// Path and Line are the place to look at, where there is one.
	Path string `json:"path,omitempty"`
	Line int    `json:"line,omitempty"`
}

// The causes.
const (
	causeFolder      = "folder"
	causeSameName    = "same-name"
	causeSetting     = "setting"
	causeInvocation  = "invocation"
	causeFault       = "fault"
	causeBudget      = "budget"
	causeDescription = "description"
)

// Unread is a file or folder that was not read, and why.
type Unread struct {
	Path   string `json:"path"`
	Reason string `json:"reason"`
}

// Fails reports whether the skill that was asked about, or else any skill, is offered by no host.
func (r *Report) Fails() bool {
	if r.Name != "" {
		return !slices.ContainsFunc(r.Skills, func(s Skill) bool { return s.Offered })
	}
	return slices.ContainsFunc(r.Skills, func(s Skill) bool { return !s.Offered })
}

func (e *exam) report(examined []*setup, asked []*skill) *Report {
	report := &Report{
		Version: 1, Hosts: []Host{}, Skills: []Skill{}, Name: e.Name, Searched: []string{},
		Unread: append([]Unread{}, e.unread...),
		DisplayPath: func(shown string) string {
			if !strings.Contains(shown, ":/") {
				shown = path.Join(e.Tree.WorkDir, shown)
			}
			return e.displayPath(shown)
		},
	}
	for _, host := range examined {
		found := Host{Name: host.Name, Title: host.Title}
		if sign := host.sign(); sign != "" {
			found.FoundAt = e.Tree.Show(sign)
		}
		report.Hosts = append(report.Hosts, found)
	}
	for _, dir := range e.searched {
		report.Searched = append(report.Searched, e.Tree.Show(dir))
	}
	report.Inputs = e.settingsFiles
	for _, s := range e.sortedSkills() {
		report.Inputs = append(report.Inputs, s.path)
	}
	// A plugin that is installed for several hosts has one row for each of its skills.
	ownerOf := map[string]*setup{}
	for _, s := range asked {
		if key := s.pluginKey(); s.plugin != "" {
			if ownerOf[key] = cmp.Or(ownerOf[key], s.owner); ownerOf[key] != s.owner {
				continue
			}
		}
		report.Skills = append(report.Skills, e.row(s, examined))
	}
	if e.Name != "" && len(asked) == 0 {
		report.Nearest = secret.Redact(e.nearest())
		if e.isPathAsked() {
			report.NoSkillAt = e.Tree.Show(e.Path(e.Name))
		}
	}
	return report
}

func (e *exam) row(s *skill, examined []*setup) Skill {
	row := Skill{
		Name: secret.Redact(s.name()), Path: e.Tree.Show(s.path), Plugin: s.plugin,
		Hosts: map[string]Verdict{}, Notes: append([]Reason{}, descriptionNotes(s)...),
	}
	for _, host := range examined {
		verdict := host.verdict(s)
		verdict.Name = secret.Redact(verdict.Name)
		for i := range verdict.Reasons {
			verdict.Reasons[i].Message = secret.Redact(verdict.Reasons[i].Message)
		}
		row.Hosts[host.Name], row.Offered = verdict, row.Offered || verdict.Status != NotOffered
	}
	return row
}
