package report

import (
	"maps"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/hosts"
	"github.com/skillvet/skillvet/core/internal/plugin"
)

// pluginSurvey renders the plugins of a survey, for the hosts whose plugin loader is known.
func pluginSurvey(survey *hosts.Report, all bool, style Style) string {
	known := slices.DeleteFunc(slices.Clone(survey.Hosts), func(host *hosts.Profile) bool {
		return !plugin.HasLoader(host.Name)
	})
	switch {
	case len(survey.Plugins) == 0:
		return ""
	case len(known) == 0:
		return countSkillsAndPlugins(0, len(survey.Plugins)) + " not judged: it is not known how these hosts read plugins\n"
	}
	rows, isUnpackaged := withoutNoManifest(survey.Plugins)
	w := &hostsWriter{Report: &hosts.Report{Hosts: known, Skills: rows}, Style: style, noun: "plugin"}
	if all || len(rows) <= maxFullTable {
		w.table(rows)
	} else {
		w.problems()
	}
	w.totals()
	if isUnpackaged {
		w.printf("%s\n", w.Dim("a plugin that is skipped with no reason given has no manifest for that host"))
	}
	return strings.TrimRight(w.out.String(), "\n") + "\n"
}

// withoutNoManifest leaves out the reason that most plugins have for most hosts, and says if any had it.
func withoutNoManifest(plugins []hosts.Row) (rows []hosts.Row, found bool) {
	for _, row := range plugins {
		row.Hosts = maps.Clone(row.Hosts)
		for name, verdict := range row.Hosts {
			if verdict.Status == hosts.Skipped && !verdict.Refuses() {
				row.Hosts[name], found = hosts.Verdict{Status: hosts.Skipped}, true
			}
		}
		rows = append(rows, row)
	}
	return rows, found
}
