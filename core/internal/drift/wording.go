package drift

import (
	"fmt"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
)

// Listed joins the first four names, each shortened, and counts the rest.
func Listed(names []string) string {
	const most, longest = 4, 60
	shown := make([]string, min(len(names), most))
	for i := range shown {
		shown[i] = diag.Shorten(names[i], longest)
	}
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(shown, ", "), len(names)-most)
	}
	return strings.Join(shown, ", ")
}

func newOnes(noun string, names []string) string {
	if len(names) == 1 {
		return "a new " + noun + ": " + Listed(names)
	}
	return diag.Count(len(names), "new "+noun) + ": " + Listed(names)
}
