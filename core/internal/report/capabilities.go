package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/skillvet/skillvet/core/internal/capability"
	"github.com/skillvet/skillvet/core/internal/capability/inventory"
	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// How much of one capability is shown unless all is asked for.
const (
	shownUses    = 3
	shownDetails = 8
	// detailLength is in code points; only a hook's command is longer.
	detailLength = 60
)

// capabilityGroup is the uses of one capability in one skill.
type capabilityGroup struct {
	name capability.Name
	// details are distinct, in the order of their first use.
	details []string
	// shown are the uses to print, and hidden counts the others.
	shown  []inventory.Use
	hidden int
	// light tells that every use is.
	light bool
}

func groupUses(uses []inventory.Use, all bool) []capabilityGroup {
	var groups []capabilityGroup
	for len(uses) > 0 {
		count := 1
		for count < len(uses) && uses[count].Capability == uses[0].Capability {
			count++
		}
		groups, uses = append(groups, newCapabilityGroup(uses[:count], all)), uses[count:]
	}
	return groups
}

// newCapabilityGroup shows each line once. Short of all, it prefers uses that matter and bring a new detail.
func newCapabilityGroup(uses []inventory.Use, all bool) capabilityGroup {
	group := capabilityGroup{name: uses[0].Capability, light: true}
	var lines []inventory.Use
	var ranks []int
	seen := map[string]bool{"": true}
	for _, use := range uses {
		rank := 0
		if !use.Light {
			rank, group.light = 2, false
		}
		if !seen[use.Detail] {
			rank, seen[use.Detail], group.details = rank+1, true, append(group.details, use.Detail)
		}
		if last := len(lines) - 1; last >= 0 && lines[last].Path == use.Path && lines[last].Line == use.Line {
			ranks[last] = max(ranks[last], rank)
		} else {
			lines, ranks = append(lines, use), append(ranks, rank)
		}
	}
	picked := make([]int, len(lines))
	for i := range picked {
		picked[i] = i
	}
	if !all && len(lines) > shownUses+1 {
		slices.SortStableFunc(picked, func(a, b int) int { return ranks[b] - ranks[a] })
		picked = picked[:shownUses]
		slices.Sort(picked)
	}
	for _, i := range picked {
		group.shown = append(group.shown, lines[i])
	}
	group.hidden = len(lines) - len(picked)
	return group
}

func (g capabilityGroup) title() string {
	if g.light {
		return string(g.name) + " (light)"
	}
	return string(g.name)
}

// listDetails joins details, each made safe by escape.
func listDetails(details []string, all bool, escape func(string) string) string {
	var parts []string
	for i, detail := range details {
		if !all && i == shownDetails && len(details) > shownDetails+1 {
			return strings.Join(parts, ", ") + fmt.Sprintf(" and %d more", len(details)-i)
		}
		if !all {
			detail = diag.Shorten(detail, detailLength)
		}
		parts = append(parts, escape(detail))
	}
	return strings.Join(parts, ", ")
}

func usePlace(use inventory.Use) string { return use.File + ":" + strconv.Itoa(use.Line) }

// useText is the evidence, or the reason where a whole file is the evidence.
func useText(use inventory.Use) string {
	if use.Capability == capability.Unanalysed {
		return use.Detail
	}
	return use.Evidence
}

func packageNames(packages []inventory.Package) []string {
	names := make([]string, len(packages))
	for i, p := range packages {
		if names[i] = p.Ecosystem + ":" + p.Name; p.Source != "" {
			names[i] += " from " + p.Source
		}
	}
	return names
}

// inventorySummary counts the skills that have each capability.
func inventorySummary(listed *inventory.Inventory) string {
	if len(listed.Listings()) == 0 {
		return "no skills found"
	}
	counts, without := map[capability.Name]int{}, 0
	for _, s := range listed.Listings() {
		if len(s.Uses) == 0 {
			without++
		}
		for i, use := range s.Uses {
			if i == 0 || s.Uses[i-1].Capability != use.Capability {
				counts[use.Capability]++
			}
		}
	}
	var parts []string
	for _, name := range capability.Names() {
		if counts[name] > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", counts[name], name))
		}
	}
	if without > 0 {
		parts = append(parts, fmt.Sprintf("%d with nothing found", without))
	}
	return countSkillsAndPlugins(len(listed.Skills), len(listed.Plugins)) + ": " + strings.Join(parts, ", ")
}

// countSkillsAndPlugins words a number of skills and of plugins, leaving out a kind of which there is none.
func countSkillsAndPlugins(skills, plugins int) string {
	switch {
	case plugins == 0:
		return diag.Count(skills, "skill")
	case skills == 0:
		return diag.Count(plugins, "plugin")
	}
	return diag.Count(skills, "skill") + " and " + diag.Count(plugins, "plugin")
}

// kindNote follows the name of anything but a skill.
func kindNote(kind unit.Kind) string {
	if kind == unit.Skill {
		return ""
	}
	return " (" + kind.String() + ")"
}

// unexaminedFiles returns "path (reason)" for each file that was not read and that no use of
// "unanalysed" already shows.
func unexaminedFiles(s inventory.Listing) []string {
	isShown := map[string]bool{}
	for _, use := range s.Uses {
		if use.Capability == capability.Unanalysed {
			isShown[use.Path] = true
		}
	}
	var files []string
	for _, file := range s.Unexamined {
		if !isShown[file.Path] {
			files = append(files, strings.TrimPrefix(file.Path, s.Path+"/")+" ("+file.Reason+")")
		}
	}
	return files
}
