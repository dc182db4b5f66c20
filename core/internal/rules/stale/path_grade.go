package stale

import (
	"path"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/history"
	"github.com/skillvet/skillvet/core/internal/lint"
	"github.com/skillvet/skillvet/core/internal/literal"
	"github.com/skillvet/skillvet/core/internal/resolve"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// pathClaim is what is kept of a mention until history has been searched.
type pathClaim struct {
	unit *unit.Location
	// text is the mention as written, and name what follows its variable or "./".
	text, name string
	// folder is that of the mention's file, and nearby the text around the mention.
	folder, nearby string
	isLink         bool
	doubt          doubt
}

// doubt is a reason why a path that is gone may leave its text true.
type doubt uint8

const (
	noDoubt        doubt = iota
	mayBeAbsent          // it is forbidden, optional or one example of many
	mayBeMade            // the text has it written
	mayBeSample          // it stands in a program or a worked example
	mayMeanAnother       // its likeness to the lost path may be chance, or a matter of record
)

func (c pathClaim) grade(broke *history.Break, issue *lint.Issue) bool {
	if broke == nil || tree.Ignored(c.unit.Tree, c.unit.Repo, broke.Path) {
		return false
	}
	renamedTo, text := "", ""
	if broke.RenamedTo != "" {
		renamedTo, text = tree.Rel(c.unit.Repo, broke.RenamedTo), c.respell(broke)
		if owns(c.unit, broke.Path) && broke.RenamedTo != c.unit.Dir {
			renamedTo = shown(c.unit, broke.RenamedTo)
		}
		if text == c.text {
			return false // A bare name still fits a file that has only moved.
		}
	}
	issue.Reason = describeBreak(broke, renamedTo)
	issue.Message = diag.Quote(c.text) + " was " + issue.Reason
	issue.Suggestion = "correct the text, or bring it back"
	issue.AtMost = c.severity(broke, text)
	if text != "" {
		isSure := broke.Age != history.Newer && issue.AtMost > diag.Info && c.doubt != mayMeanAnother
		suggestText(issue, text, isSure && !c.movedInOrOut(broke))
	}
	return true
}

// movedInOrOut reports whether a file left the unit's folder, or came into it from the project. Then
// a build or the skill itself may copy it back to where the text has it.
func (c pathClaim) movedInOrOut(broke *history.Break) bool {
	return !c.isLink && owns(c.unit, broke.Path) != owns(c.unit, broke.RenamedTo) &&
		!strings.Contains(c.text, c.unit.Folder())
}

// severity weighs a break. Info only adds the evidence to another rule's finding.
func (c pathClaim) severity(broke *history.Break, newText string) diag.Severity {
	isRenamed, isOwn := broke.RenamedTo != "", owns(c.unit, broke.Path)
	// The text may leave out the folders above a file, or mean any file of the name.
	isShorthand := !c.isLink && !isOwn &&
		(strings.HasSuffix(broke.RenamedTo, "/"+c.text) || !isRenamed && !strings.Contains(c.text, "/"))
	if broke.Age != history.SameLine {
		// A line that was written or reworded since may well tell of the change.
		tellsOfIt := isShorthand || c.doubt != noDoubt || newText != "" && strings.Contains(c.nearby, newText)
		return warnIf(!tellsOfIt && (isRenamed || broke.Age == history.Reworded && broke.UnderReview))
	}
	if broke.UnderReview {
		if c.doubt == noDoubt || isOwn && (c.doubt == mayBeSample || isRenamed && c.doubt != mayMeanAnother) {
			return diag.Error
		}
		return diag.Warning
	}
	// An old break that nobody has mended is more often harmless, so it takes more to report one.
	isRenamed = isRenamed && !c.movedInOrOut(broke)
	switch {
	case isShorthand || c.doubt == mayMeanAnother || c.mayBeUsers(broke):
		return diag.Info
	case c.doubt == mayBeSample:
		return warnIf(isOwn)
	case c.doubt == mayBeMade:
		return warnIf(isRenamed)
	}
	return warnIf(c.doubt == noDoubt || isOwn || isRenamed)
}

// mayBeUsers reports whether the text may well mean a path in its user's project, of which the
// repository happened to have one too.
func (c pathClaim) mayBeUsers(broke *history.Break) bool {
	u, name := c.unit, strings.TrimPrefix(c.text, "./")
	if c.isLink || strings.HasPrefix(name, "../") {
		return false
	}
	if owns(u, broke.Path) {
		// What a skill once had among its templates, its user's project now has.
		return !strings.Contains(c.text, "/") && holdsSamples(path.Dir(tree.Rel(u.Dir, broke.Path)))
	}
	if resolve.IsProjects(u) || strings.Contains("/"+tree.Rel(u.Repo, u.Dir), "/.") && u.Dir != u.Repo {
		return false
	}
	if variable, _, _ := strings.Cut(name, "/"); strings.HasPrefix(variable, "$") {
		return !literal.ContainsAny(strings.ToLower(variable), "skill plugin script base")
	}
	isShortFolder := !hasExtension(path.Base(name)) && strings.Count(strings.TrimSuffix(name, "/"), "/") < 2
	return strings.HasPrefix(name, ".") || isShortFolder && !strings.Contains(name, "skills/")
}

func warnIf(condition bool) diag.Severity {
	if condition {
		return diag.Warning
	}
	return diag.Info
}

// respell returns the mention as it should be written after a rename, or "".
func (c pathClaim) respell(broke *history.Break) string {
	encode := func(name string) string {
		if c.isLink {
			return strings.ReplaceAll(name, " ", "%20")
		}
		return name
	}
	name, isFolder := strings.CutSuffix(c.name, "/")
	start, fits := strings.CutSuffix(encode(strings.TrimSuffix(c.text, "/")), encode(name))
	from := c.startingFolder(name, broke.Path)
	if !fits || from == "" {
		return ""
	}
	renamed := tree.Rel(from, broke.RenamedTo)
	switch isRelative := start == "" || start == "./"; {
	case !strings.Contains(c.text, "/") && !c.isLink && from != c.unit.Repo:
		renamed = path.Base(broke.RenamedTo)
	case tree.Within(from, broke.RenamedTo) || strings.HasPrefix(name, "../") && isRelative:
	case !isRelative:
		return ""
	case c.isLink:
		start = ""
	default:
		start, renamed = "", shown(c.unit, broke.RenamedTo)
	}
	// The name comes from the repository, and must not turn into Markdown or shell where it is put.
	if renamed = encode(renamed); strings.ContainsAny(renamed, " `\"'$()[]<>|;&*#?!\\") || renamed != diag.Safe(renamed) {
		return ""
	}
	if isFolder {
		renamed += "/"
	}
	return start + renamed
}

// startingFolder returns the folder from which a name led to a path, or "".
func (c pathClaim) startingFolder(name, target string) string {
	// The text may compose its accents otherwise than git has them.
	if name = norm.NFC.String(name); strings.HasSuffix(target, norm.NFD.String(strings.TrimLeft(name, "./"))) {
		name = norm.NFD.String(name)
	}
	for _, folder := range []string{c.folder, c.unit.Dir} {
		if path.Join(folder, name) == target {
			return folder
		}
	}
	if folder, found := strings.CutSuffix(target, "/"+name); found {
		return folder
	}
	if target == name {
		return "."
	}
	return ""
}
