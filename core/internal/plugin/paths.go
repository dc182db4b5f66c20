package plugin

import (
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/jsondoc"
	"github.com/skillvet/skillvet/core/internal/near"
	"github.com/skillvet/skillvet/core/internal/tree"
)

// readListed checks a path that a declaration lists and reads what it leads to. It reports whether
// the loader takes the path as a listing.
func (l *loader) readListed(c component, d declaration, listed jsondoc.Value) bool {
	written := listed.Text
	if c.role == mcpServers && (strings.Contains(written, "://") || isBundle(written)) {
		l.Actions = append(l.Actions, Action{Kind: MCPServer, Name: "bundle", File: d.file, URL: listed})
		return true
	}
	target := l.plugin.resolve(written)
	problem := l.judgePath(c, listed, target)
	if problem != nil {
		problem.Effect, problem.Span, problem.Claim = d.scoped(problem.Effect), listed.Span, written
		problem.Message = "the " + c.key + " path " + diag.Quote(written) + " " + problem.Message
		l.report(d.file, *problem)
	}
	if target.Exists() && !path.IsAbs(written) && !climbs(written) {
		l.read(c.role, target)
	}
	return !isBare(written) || l.Format.bare.Outcome != Loses
}

// judgePath returns the first thing that is wrong with a listed path, or nil.
func (l *loader) judgePath(c component, listed jsondoc.Value, target tree.Target) *Problem {
	written, bare := listed.Text, l.Format.bare
	invalid := func(effect Effect, message, suggestion string) *Problem {
		return &Problem{Fault: InvalidPath, Effect: effect, Message: message, Suggestion: suggestion}
	}
	// A loader that ignores the listing reads the usual place, so nothing is lost if they are the same.
	isIgnoredForSame := bare.Outcome == Loses && slices.Contains(c.usual, path.Clean(written))
	switch {
	case bare.Outcome == Harmless && strings.ContainsAny(written, "*$"):
		return nil
	case climbs(written) || path.IsAbs(written):
		effect := ignoresPath
		if isBare(written) && bare.Outcome == Refuses {
			effect = bare
		}
		return invalid(effect, "does not stay inside the plugin", "move the files into the plugin, or link to them")
	case isBare(written) && bare.Outcome != Harmless && !isIgnoredForSame:
		problem := invalid(bare, `does not start with "./"`, `write a path from the plugin's root that starts with "./"`)
		if target.Exists() {
			problem.Suggestion, problem.Fix = "write "+diag.Quote("./"+written), replaceString(listed, "./"+written)
		}
		return problem
	case strings.Contains(written, "*"):
		return invalid(ignoresPath, "is a pattern", "list each path")
	case c.needsFile && target.Kind == tree.Dir:
		return invalid(refusesPlugin, "is a folder and not a .md file",
			"list each file, or delete the key to load the agents folder")
	case c.role == skills && target.Kind == tree.File:
		problem := invalid(ignoresPath, "is a file and not a folder", "list the skill's folder")
		if folder, isMain := strings.CutSuffix(written, "/SKILL.md"); isMain {
			problem.Fix = replaceString(listed, folder+"/")
		}
		return problem
	case c.role == skills && l.Format.isShallow && target.Kind == tree.Dir && path.Clean(written) != "skills" &&
		l.holdsNoSkill(target.Path):
		return &Problem{
			Fault: Unloaded, Effect: ignoresPath, Message: "has no SKILL.md, nor has a folder directly in it",
			Suggestion: "list each skill's folder, or the folder that holds them",
		}
	case target.Kind == tree.Missing:
		problem := &Problem{Fault: MissingPath, Effect: ignoresPath, Message: "does not exist"}
		problem.Suggestion = SuggestPath(l.plugin.Tree, l.plugin.Repo, l.plugin.Dir, written, len(l.problems))
		// Generated manifests name the usual place in every plugin. Only Claude Code takes that for an error.
		if l.Format != claudeCode && slices.Contains(c.usual, path.Clean(written)) && problem.Suggestion == addOrCorrect {
			return nil
		}
		return problem
	}
	return nil
}

// holdsNoSkill leaves out an empty folder, which may be a git submodule that is not checked out, and the
// plugin's root, whose skills folder is read anyway.
func (l *loader) holdsNoSkill(dir string) bool {
	t := l.plugin.Tree
	hasSkill := func(dir string) bool { _, ok := t.LookupFolded(dir, "SKILL.md"); return ok }
	entries, _ := t.List(dir)
	return len(entries) > 0 && dir != l.plugin.Dir && !hasSkill(dir) && !slices.ContainsFunc(l.folders(dir), hasSkill)
}

func isBare(written string) bool { return written != "." && !strings.HasPrefix(written, "./") }

func climbs(written string) bool { return slices.Contains(strings.Split(written, "/"), "..") }

func isBundle(written string) bool {
	return path.Ext(written) == ".mcpb" || path.Ext(written) == ".dxt"
}

// These keep the search for a near name quick, however many paths are missing.
const (
	maxSiblings    = 500
	maxSuggestions = 200
)

// SuggestPath says what to do about a missing path, naming a near file in its folder if there is one.
// earlier counts the problems found so far.
func SuggestPath(t *tree.Tree, repo, from, written string, earlier int) string {
	folder, base := path.Split(strings.TrimSuffix(written, "/"))
	if parent := t.Resolve(repo, from, folder); parent.Kind == tree.Dir && earlier < maxSuggestions {
		entries, _ := t.List(parent.Path)
		var names []string
		for _, entry := range entries[:min(len(entries), maxSiblings)] {
			names = append(names, entry.Name)
		}
		if meant := near.Word(base, names); meant != "" {
			return didYouMean(folder + meant)
		}
	}
	return addOrCorrect
}

const addOrCorrect = "correct the path, or add what it names"
