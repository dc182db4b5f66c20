// Package references checks that the files, headings and scripts that a skill's text names are there.
package references

import "github.com/skillvet/skillvet/core/internal/lint"

// Rules returns the family.
func Rules() []*lint.Rule {
	return []*lint.Rule{}
}
