package inventory

import (
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/capability"
	"github.com/skillvet/skillvet/core/internal/capability/lex"
	"github.com/skillvet/skillvet/core/internal/literal"
	"github.com/skillvet/skillvet/core/internal/prose"
	"github.com/skillvet/skillvet/core/internal/unit"
)

const (
	// peopleFiles start the names of documents that are written for people.
	peopleFiles = "readme changelog changes history contributing release-notes releases security " +
		"code_of_conduct license licence notice"
	// peopleFolders hold a plugin's manual and tests, which no host loads.
	peopleFolders = "docs doc tests test evals examples .github"
	// maxPeopleFiles bounds the names that are searched for. Any further file keeps its weight.
	maxPeopleFiles = 500
)

func isForPeople(u *unit.Unit, file *unit.File) bool {
	name := strings.ToLower(file.Name)
	top, _, inFolder := strings.Cut(name, "/")
	isProse := has(proseExtensions, lex.Extension(name))
	if u.Kind == unit.Plugin {
		if u.KindOfFile(file) == unit.Agent || u.KindOfFile(file) == unit.Command {
			return false
		}
		if inFolder && has(peopleFolders, top) || !inFolder && isProse {
			return true
		}
	}
	return file != u.Main && isProse && slices.ContainsFunc(strings.Fields(peopleFiles), func(start string) bool {
		rest, found := strings.CutPrefix(path.Base(name), start)
		// As in "README.zh-CN.md" and "README_EN.md".
		return found && (strings.HasPrefix(rest, ".") || start == "readme") && (!inFolder || start == "readme")
	})
}

// unreachedFiles returns the indexes of the files for people that no other file leads to.
func unreachedFiles(u *unit.Unit, files []*unit.File, reports []capability.Report) []int {
	var unreached []int
	var referrers []*unit.File
	isRun := map[string]bool{}
	for _, report := range reports {
		for _, run := range report.Runs {
			_, name, _ := strings.Cut(run, ":")
			isRun[name] = true
		}
	}
	matters := false
	for i, file := range files {
		if len(unreached) < maxPeopleFiles && isForPeople(u, file) && !isRun[path.Base(file.Name)] {
			unreached = append(unreached, i)
			matters = matters || len(reports[i].Evidence)+len(reports[i].Mentions) > 0
		} else if u.Kind == unit.Plugin && !file.IsMedia() || has(proseExtensions, lex.Extension(file.Name)) {
			// In a plugin a hook's script can hand a document to the agent.
			referrers = append(referrers, file)
		}
	}
	if !matters {
		return nil
	}
	referrers = append(referrers, skillFilesOf(u)...)
	for ; len(referrers) > 0 && len(unreached) > 0; referrers = referrers[1:] {
		u.With(referrers[0], func() {
			source := referrers[0].Text()
			if source == nil {
				return
			}
			text := strings.ToLower(source.Text)
			unreached = slices.DeleteFunc(unreached, func(i int) bool {
				isReached := namesFile(text, strings.ToLower(files[i].Name))
				if isReached {
					referrers = append(referrers, files[i])
				}
				return isReached
			})
		})
	}
	return unreached
}

// namesFile reports whether a text names a file. A script may be imported without its extension, and
// a sentence may say "follow the readme".
func namesFile(text, name string) bool {
	base := path.Base(name)
	stem := strings.TrimSuffix(base, path.Ext(base))
	switch {
	case !literal.Contains(text, stem):
		return false
	case !has(proseExtensions, lex.Extension(name)) || literal.Contains(text, base):
		return true
	}
	const reach, mostPlaces = 40, 100
	pieces := strings.SplitN(text, stem, mostPlaces)
	return len(pieces) == mostPlaces || slices.ContainsFunc(pieces[:len(pieces)-1], func(before string) bool {
		return pointers.In(prose.WordsOf(prose.LastClause(before[max(0, len(before)-reach):])))
	})
}

var pointers = prose.NewPhrases("see|read|follow|consult|refer|run|steps in|described in|" +
	"参见|参考|详见|阅读|按照|参照|참고|참조")

// forPeople returns a light copy of evidence. Code that is encoded or could not be analysed
// keeps its weight.
func forPeople(evidence []capability.Evidence) []capability.Evidence {
	evidence = slices.Clone(evidence)
	for i := range evidence {
		if evidence[i].Concern < capability.EncodedLiteral && evidence[i].Capability != capability.Unanalysed {
			evidence[i].Light, evidence[i].ForPeople = true, true
		}
	}
	return evidence
}

// skillFilesOf returns the files of a plugin's skills that may point outside their skill.
func skillFilesOf(u *unit.Unit) (files []*unit.File) {
	if u.Kind != unit.Plugin {
		return nil
	}
	for _, dir := range u.AsPlugin().Skills() {
		skill := unit.Open(&unit.Location{Tree: u.Tree, Dir: dir, MainName: unit.SkillFile, Repo: u.Repo})
		for _, file := range skill.Files() {
			skill.With(file, func() {
				if !file.IsMedia() && file.Text() != nil && literal.ContainsAny(file.Text().Text, "PLUGIN_ROOT ../") {
					files = append(files, unit.NewFile(file.Spot, file.Name))
				}
			})
		}
	}
	return files
}
