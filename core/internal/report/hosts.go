package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/hosts"
)

const (
	// maxFullTable is the most skills that are shown whether or not they have a problem: about a screen.
	maxFullTable = 20
	// A cause that more than maxRepeats skills share is shown once, with a few examples.
	maxRepeats   = 10
	examplesKept = 3
)

// Hosts renders a survey for a person. Unless all is set, a large collection shows only its problems.
func Hosts(survey *hosts.Report, all bool, style Style) string {
	plugins := pluginSurvey(survey, all, style)
	if len(survey.Skills) == 0 {
		return cmp.Or(plugins, "no skills found\n")
	}
	w := &hostsWriter{Report: survey, Style: style, noun: "skill"}
	if all || len(survey.Skills) <= maxFullTable {
		w.table(survey.Skills)
	} else {
		w.problems()
	}
	w.totals()
	w.asIfInstalled()
	w.budgets()
	if plugins != "" {
		return strings.TrimRight(w.out.String(), "\n") + "\n\n" + plugins
	}
	return w.out.String()
}

type hostsWriter struct {
	*hosts.Report
	Style
	// noun is what the rows are.
	noun string
	out  strings.Builder
}

func (w *hostsWriter) printf(format string, args ...any) { fmt.Fprintf(&w.out, format, args...) }

func (w *hostsWriter) status(status hosts.Status, text string) string {
	if status == hosts.Loads {
		return w.Good(text)
	}
	return w.Severity([...]diag.Severity{
		hosts.Degraded: diag.Warning, hosts.Unknown: diag.Off, hosts.Skipped: diag.Error,
	}[status], text)
}

func (w *hostsWriter) header(first string) []cell {
	cells := []cell{{first, w.Dim}}
	for _, host := range w.Hosts {
		cells = append(cells, cell{host.Name, w.Dim})
	}
	return cells
}

func (w *hostsWriter) table(rows []hosts.Row) {
	cells := [][]cell{w.header(w.noun)}
	for _, row := range rows {
		line := []cell{{diag.Safe(row.Path), w.Bold}}
		for _, host := range w.Hosts {
			status := row.Hosts[host.Name].Status
			line = append(line, cell{status.String(), func(text string) string { return w.status(status, text) }})
		}
		cells = append(cells, line)
	}
	lines := grid(cells)
	w.out.WriteString(lines[0])
	for i, row := range rows {
		w.out.WriteString(lines[i+1])
		for _, c := range w.causes(row) {
			w.printf("  %s\n", strings.TrimPrefix(c.place(), diag.Safe(row.Path)+"/"))
			w.effects(c)
		}
	}
	w.out.WriteByte('\n')
}

// cause is one problem of a skill, with what the hosts do about it.
type cause struct {
	hosts.Reason
	effects []effect
}

type effect struct {
	status hosts.Status
	text   string
	hosts  []string
}

func (c *cause) place() string {
	return diag.Safe(c.Path + ":" + strconv.Itoa(c.Line) + ": " + c.Message)
}

// withKnownEffects returns the cause with only the effects that are known, or nil if there is none.
func (c *cause) withKnownEffects() *cause {
	known := slices.DeleteFunc(slices.Clone(c.effects), func(e effect) bool { return e.status == hosts.Unknown })
	if len(known) == 0 {
		return nil
	}
	return &cause{c.Reason, known}
}

// causes regroups a row by problem, leaving out the hosts that load the skill unchanged.
func (w *hostsWriter) causes(row hosts.Row) (causes []*cause) {
	byPlace := map[string]*cause{}
	for _, host := range w.Hosts {
		for _, reason := range row.Hosts[host.Name].Problems {
			if reason.Status == hosts.Loads {
				continue
			}
			c := &cause{Reason: reason}
			if known := byPlace[c.place()]; known != nil {
				c = known
			} else {
				byPlace[c.place()], causes = c, append(causes, c)
			}
			i := slices.IndexFunc(c.effects, func(e effect) bool { return e.status == reason.Status && e.text == reason.Effect })
			if i < 0 {
				i, c.effects = len(c.effects), append(c.effects, effect{status: reason.Status, text: reason.Effect})
			}
			c.effects[i].hosts = append(c.effects[i].hosts, host.Name)
		}
	}
	slices.SortStableFunc(causes, func(a, b *cause) int { return a.Line - b.Line })
	return causes
}

// worstFirst is the order in which statuses are listed: what is known comes before what is not.
var worstFirst = []hosts.Status{hosts.Skipped, hosts.Degraded, hosts.Unknown}

func (w *hostsWriter) effects(c *cause) {
	for _, status := range worstFirst {
		for _, e := range c.effects {
			if e.status == status {
				w.printf("    %s %s: %s\n", w.status(status, fmt.Sprintf("%-8s", status)), strings.Join(e.hosts, ", "), e.text)
			}
		}
	}
}

// problems shows once each harmful cause that many skills share, then the skills that have any other.
func (w *hostsWriter) problems() {
	shared, kindsOf := map[string][]*cause{}, make([][]string, len(w.Skills))
	var kinds []string
	for i, row := range w.Skills {
		for _, c := range w.causes(row) {
			if c = c.withKnownEffects(); c == nil {
				continue
			}
			if kind := fmt.Sprint(c.Fault, c.effects); !slices.Contains(kindsOf[i], kind) {
				if shared[kind] == nil {
					kinds = append(kinds, kind)
				}
				shared[kind], kindsOf[i] = append(shared[kind], c), append(kindsOf[i], kind)
			}
		}
	}
	var rows []hosts.Row
	for i, row := range w.Skills {
		if slices.ContainsFunc(kindsOf[i], func(kind string) bool { return len(shared[kind]) <= maxRepeats }) {
			rows = append(rows, row)
		}
	}
	if len(rows) > 0 {
		w.table(rows)
	}
	slices.SortStableFunc(kinds, func(a, b string) int { return cmp.Compare(len(shared[b]), len(shared[a])) })
	for _, kind := range kinds {
		if alike := shared[kind]; len(alike) > maxRepeats {
			w.printf("%s\n", w.Bold(diag.Count(len(alike), w.noun)+": "+alike[0].Summary))
			for _, c := range alike[:examplesKept] {
				w.printf("  %s\n", c.place())
			}
			w.printf("  and %d more\n", len(alike)-examplesKept)
			w.effects(alike[0])
			w.out.WriteByte('\n')
		}
	}
	w.printf("%s\n\n", w.Dim("only known problems are shown; --all shows every "+w.noun))
}

func (w *hostsWriter) totals() {
	if len(w.Skills) == 1 {
		return
	}
	cells := [][]cell{w.header(diag.Count(len(w.Skills), w.noun))}
	for _, status := range append([]hosts.Status{hosts.Loads}, worstFirst...) {
		line, total := []cell{{status.String(), func(text string) string { return w.status(status, text) }}}, 0
		for _, host := range w.Hosts {
			count := 0
			for _, row := range w.Skills {
				if row.Hosts[host.Name].Status == status {
					count++
				}
			}
			line, total = append(line, cell{text: strconv.Itoa(count)}), total+count
		}
		if total > 0 {
			cells = append(cells, line)
		}
	}
	w.printf("%s\n", strings.Join(grid(cells), ""))
}

// asIfInstalled names the hosts whose verdicts are about skills that they cannot find where they are.
func (w *hostsWriter) asIfInstalled() {
	hostsByCount := map[int][]string{}
	for _, host := range w.Hosts {
		count := 0
		for _, row := range w.Skills {
			if row.Hosts[host.Name].AsIfInstalled {
				count++
			}
		}
		if count > 0 {
			hostsByCount[count] = append(hostsByCount[count], host.Name)
		}
	}
	for _, count := range slices.Backward(slices.Sorted(maps.Keys(hostsByCount))) {
		w.printf("%s judged as if installed for %s\n", diag.Count(count, "skill"), strings.Join(hostsByCount[count], ", "))
	}
	if len(hostsByCount) > 0 {
		w.printf("%s\n\n", w.Dim(`those hosts do not look where the skills are; "skillvet doctor" shows what each offers`))
	}
}
