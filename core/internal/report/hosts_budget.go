package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/hosts"
)

func (w *hostsWriter) budgets() {
	if len(w.Budgets) == 0 {
		w.printf("%s\n", w.Dim("no listing budget is known"))
		return
	}
	cells := [][]cell{{{"listing", w.Dim}, {"characters", w.Dim}, {"of budget", w.Dim}, {}, {}}}
	for _, budget := range w.Budgets {
		share := cell{fmt.Sprintf("%d%%", budget.Used*100/budget.Limit), w.Good}
		var notes []string
		if budget.MaxSkills > 0 && budget.Skills > budget.MaxSkills {
			notes = append(notes, fmt.Sprintf("%d skills, and the limit is %d", budget.Skills, budget.MaxSkills))
		}
		if budget.Overflows {
			share.paint = func(text string) string { return w.Severity(diag.Warning, text) }
			notes = append(notes, "overflows: "+budget.Effect)
		}
		if budget.WithoutDescriptions > 0 {
			notes = append(notes, fmt.Sprintf("%d without descriptions, which is its default", budget.WithoutDescriptions))
		}
		limit := fmt.Sprint(budget.Limit)
		if budget.Unit != "characters" {
			limit += " " + budget.Unit
		}
		if budget.Estimate {
			limit += " (estimate)"
		}
		cells = append(cells, []cell{
			{text: budget.Host}, {text: fmt.Sprint(budget.Used)}, {text: limit}, share, {text: strings.Join(notes, "; ")},
		})
	}
	w.out.WriteString(strings.Join(grid(cells), ""))
	if i := slices.IndexFunc(w.Budgets, func(b hosts.Budget) bool { return b.ContextTokens > 0 }); i >= 0 {
		w.printf("%s\n", w.Dim(fmt.Sprintf("estimated for a context of %d tokens; see --context",
			w.Budgets[i].ContextTokens)))
	}
	tightest := slices.MaxFunc(w.Budgets, func(a, b hosts.Budget) int { return a.Used*100/a.Limit - b.Used*100/b.Limit })
	if len(tightest.Largest) > 1 {
		w.printf("\ncostliest in %s:\n", tightest.Host)
		for _, cost := range tightest.Largest {
			w.printf("%6d  %s\n", cost.Cost, diag.Safe(cost.Path))
		}
	}
}
