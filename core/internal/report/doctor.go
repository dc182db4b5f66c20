package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/doctor"
)

// namesShown is how many skills are named above a reason that they share. The table has them all.
const namesShown = 3

// Doctor renders an examination for a person: an overview, or the details of the skills with one name.
func Doctor(result *doctor.Report, style Style) string {
	w := &doctorWriter{Report: result, Style: style}
	switch {
	case len(result.Skills) == 0:
		w.nothingFound()
	case result.Name != "":
		for i := range result.Skills {
			w.details(&result.Skills[i])
		}
	default:
		w.table()
		w.reasons()
		w.summary()
	}
	w.footer()
	return w.out.String()
}

type doctorWriter struct {
	*doctor.Report
	Style
	out strings.Builder
}

func (w *doctorWriter) printf(format string, args ...any) { fmt.Fprintf(&w.out, format, args...) }

func (w *doctorWriter) path(shown string) string { return diag.Safe(w.DisplayPath(shown)) }

func (w *doctorWriter) answer(status doctor.Status) cell {
	severity := [...]diag.Severity{doctor.Limited: diag.Warning, doctor.Unknown: diag.Off, doctor.NotOffered: diag.Error}
	paint := func(text string) string { return w.Severity(severity[status], text) }
	if status == doctor.Offered {
		paint = w.Good
	}
	return cell{[...]string{"yes", "partly", "unknown", "no"}[status], paint}
}

// label is short for a plugin's skill, whose path is long and not of the user's choosing.
func (w *doctorWriter) label(skill *doctor.Skill) string {
	if skill.Plugin != "" {
		return diag.Safe(skill.Name + " (" + skill.Plugin + ")")
	}
	return w.path(skill.Path)
}

func (w *doctorWriter) table() {
	cells := [][]cell{{{"skill", w.Dim}}}
	for _, host := range w.Hosts {
		cells[0] = append(cells[0], cell{host.Name, w.Dim})
	}
	for i := range w.Skills {
		line := []cell{{w.label(&w.Skills[i]), w.Bold}}
		for _, host := range w.Hosts {
			line = append(line, w.answer(w.Skills[i].Hosts[host.Name].Status))
		}
		cells = append(cells, line)
	}
	w.printf("%s\n", strings.Join(grid(cells), ""))
}

// sharedReason is a reason with the hosts that give it. A note has no hosts.
type sharedReason struct {
	doctor.Reason
	hosts string
}

// reasonsOf merges the reasons that several hosts give for one skill, worst first.
func (w *doctorWriter) reasonsOf(skill *doctor.Skill) (shared []sharedReason) {
	for _, host := range w.Hosts {
		for _, reason := range skill.Hosts[host.Name].Reasons {
			if i := slices.IndexFunc(shared, func(s sharedReason) bool { return s.Reason == reason }); i >= 0 {
				shared[i].hosts += ", " + host.Name
			} else {
				shared = append(shared, sharedReason{reason, host.Name})
			}
		}
	}
	slices.SortStableFunc(shared, func(a, b sharedReason) int { return cmp.Compare(b.Status, a.Status) })
	for _, note := range skill.Notes {
		shared = append(shared, sharedReason{Reason: note})
	}
	return shared
}

// reasons gives each reason once, under the skills that it holds for. Those that no host offers come first.
func (w *doctorWriter) reasons() {
	var order []sharedReason
	skillsOf := map[sharedReason][]string{}
	for _, offered := range []bool{false, true} {
		for i := range w.Skills {
			if w.Skills[i].Offered != offered {
				continue
			}
			for _, reason := range w.reasonsOf(&w.Skills[i]) {
				if skillsOf[reason] == nil {
					order = append(order, reason)
				}
				skillsOf[reason] = append(skillsOf[reason], w.label(&w.Skills[i]))
			}
		}
	}
	var headings []string
	reasonsUnder := map[string][]sharedReason{}
	for _, reason := range order {
		// The key is the whole list, since two lists may start alike.
		key := strings.Join(skillsOf[reason], "\n")
		if reasonsUnder[key] == nil {
			headings = append(headings, key)
		}
		reasonsUnder[key] = append(reasonsUnder[key], reason)
	}
	for _, key := range headings {
		skills := strings.Split(key, "\n")
		heading := strings.Join(skills[:min(len(skills), namesShown)], ", ")
		if len(skills) > namesShown {
			heading += fmt.Sprintf(" and %d more", len(skills)-namesShown)
		}
		w.printf("%s\n", w.Bold(heading))
		for i := range reasonsUnder[key] {
			w.reason(&reasonsUnder[key][i])
		}
		w.out.WriteByte('\n')
	}
}

const answerWidth = len("unknown")

func (w *doctorWriter) reason(reason *sharedReason) {
	answer, message := w.answer(reason.Status), reason.hosts+": "+reason.Message
	if reason.hosts == "" {
		answer.text, message = "note", reason.Message
	}
	advice := diag.Safe(reason.Suggestion)
	switch {
	case reason.Line > 0:
		advice += fmt.Sprintf(" (%s:%d)", w.path(reason.Path), reason.Line)
	case reason.Path != "":
		advice += " (" + w.path(reason.Path) + ")"
	}
	w.printf("  %s %s\n", answer.paint(fmt.Sprintf("%-*s", answerWidth, answer.text)), diag.Safe(message))
	w.printf("  %*s %s\n", answerWidth, "", w.Dim(advice))
}

func (w *doctorWriter) details(skill *doctor.Skill) {
	where := w.path(skill.Path)
	if skill.Plugin != "" {
		where += ", in the plugin " + diag.Safe(skill.Plugin)
	}
	w.printf("found %s at %s\n", w.Bold(diag.Safe(skill.Name)), where)
	var offering []string
	for _, host := range w.Hosts {
		if verdict := skill.Hosts[host.Name]; verdict.Status <= doctor.Limited {
			if verdict.Name != skill.Name {
				host.Name += " (as " + diag.Safe(diag.Quote(verdict.Name)) + ")"
			}
			offering = append(offering, host.Name)
		}
	}
	switch {
	case len(offering) > 0:
		w.printf("  %s %s\n", w.Good("offered by"), strings.Join(offering, ", "))
	case !skill.Offered:
		w.printf("  %s\n", w.Severity(diag.Error, "no host offers it"))
	}
	for _, reason := range w.reasonsOf(skill) {
		w.reason(&reason)
	}
	w.out.WriteByte('\n')
}

func (w *doctorWriter) summary() {
	missing := 0
	for i := range w.Skills {
		if !w.Skills[i].Offered {
			missing++
		}
	}
	line := "found " + diag.Count(len(w.Skills), "skill")
	if missing > 0 {
		line += ": " + w.Severity(diag.Error, fmt.Sprintf("%d offered by no host", missing))
	}
	w.printf("%s\n", line)
}

func (w *doctorWriter) nothingFound() {
	line := "no skills found"
	if w.NoSkillAt != "" {
		line = "no SKILL.md found at " + w.DisplayPath(w.NoSkillAt)
	} else if w.Name != "" {
		line = "no skill is named " + diag.Quote(w.Name)
	}
	if w.Nearest != "" {
		line += "; did you mean " + w.Nearest + "?"
	}
	w.printf("%s\n", diag.Safe(line))
	switch {
	case w.NoSkillAt != "":
		w.printf("give a skill's folder or name, or run \"skillvet doctor\" alone to list the installed skills\n")
	case len(w.Searched) == 0:
		w.printf("neither the project nor the home folder has a skills folder, such as .claude/skills or .agents/skills\n")
	default:
		w.printf("searched:\n")
		for _, dir := range w.Searched {
			w.printf("  %s\n", w.path(dir))
		}
	}
}

func (w *doctorWriter) footer() {
	for _, unread := range w.Unread {
		w.printf("%s %s: %s\n", w.Severity(diag.Warning, "not read:"), w.path(unread.Path), diag.Safe(unread.Reason))
	}
	var found, assumed []string
	for _, host := range w.Hosts {
		if host.FoundAt == "" {
			assumed = append(assumed, host.Name)
		} else {
			found = append(found, host.Name+" ("+w.path(host.FoundAt)+")")
		}
	}
	if len(found) > 0 {
		w.printf("%s\n", w.Dim("hosts found: "+strings.Join(found, ", ")))
	}
	if len(assumed) > 0 {
		w.printf("%s\n", w.Dim("not found, and judged as if installed: "+strings.Join(assumed, ", ")))
	}
}
