package template

import (
	"slices"
	"strings"
)

// jobVerbs name something that could be a skill's whole job.
var jobVerbs = []string{
	"analyse", "analyze", "archive", "audit", "automate", "backup", "benchmark", "build", "calculate", "clean", "compile",
	"compress", "configure", "convert", "create", "debug", "delete", "deploy", "design", "document",
	"download", "draft", "edit",
	"email", "encrypt", "export", "extract", "fetch", "fix", "format", "generate", "import", "install", "lint", "manage",
	"merge", "migrate", "monitor", "optimise", "optimize", "organise", "organize", "package", "parse", "plan", "plot",
	"provision", "publish", "refactor", "release", "rename", "render", "resize", "restore", "review", "scaffold", "scan",
	"schedule", "scrape", "search", "send", "split", "summarise", "summarize", "sync", "test", "track",
	"train", "transcribe",
	"transform", "translate", "triage", "update", "upload", "validate", "visualise", "visualize", "write",
}

// stageVerbs are a stage of any job, so they count only beside this many jobs.
var stageVerbs = []string{"check", "find", "list", "load", "open", "read", "run", "save", "show"}

const minJobsBesideStages = 2

func isStage(verb string) bool { return slices.Contains(stageVerbs, verb) }

func isSameJob(a, b string) bool {
	making := []string{"create", "generate", "scaffold"}
	return a == b || slices.Contains(making, a) && slices.Contains(making, b)
}

// jobVerb returns the plain form of a job's or a stage's verb, or "", and whether the word has an "s" added.
func jobVerb(word string) (verb string, inflected bool) {
	for _, ending := range []string{"", "s", "es"} {
		if stem, has := strings.CutSuffix(word, ending); has && (slices.Contains(jobVerbs, stem) || isStage(stem)) {
			return stem, ending != ""
		}
	}
	return "", false
}

var (
	subject = lazyPattern(`^(?:use (?:this skill |this |it )?to|(?:this skill |it )?(?:can` +
		`|helps(?: you)?(?: to)?)|this skill|it|also|an? \w+ that) `)
	aside       = lazyPattern(`\([^()]*\)`)
	clauseBreak = lazyPattern(`[,;] (?:and |or )?(?:also )?| and (?:also )?| or `)
	// triggers opens the part of a description that lists requests, which are many words for one job.
	triggers = lazyPattern(`\b(?:when|whenever|triggers?)\b`)
)

// jobsIn returns the distinct job verbs that open the clauses of sentences.
func jobsIn(sentences []sentence) []string {
	var verbs []string
	for _, s := range sentences {
		text := triggers().Split(aside().ReplaceAllString(subject().ReplaceAllString(s.text, ""), ""), 2)[0]
		for _, verb := range parallelVerbs(clauseBreak().Split(text, -1)) {
			if !slices.ContainsFunc(verbs, func(known string) bool { return isSameJob(known, verb) }) {
				verbs = append(verbs, verb)
			}
		}
	}
	if jobs := slices.DeleteFunc(slices.Clone(verbs), isStage); len(jobs) < minJobsBesideStages {
		return jobs
	}
	return verbs
}

// parallelVerbs tells verbs from nouns that look like them ("builds", "design"). The sentence must
// open with a verb, the others must have its form, and once a clause has had an object, a lone word
// starts a list of further objects.
func parallelVerbs(clauses []string) []string {
	var verbs []string
	var form, hadObject bool
	for i, clause := range clauses {
		word, object, _ := strings.Cut(strings.TrimSpace(clause), " ")
		verb, inflected := jobVerb(word)
		switch {
		case i == 0 && verb == "" && (object != "" || strings.HasSuffix(word, "ing")):
			return nil
		case i == 0:
			form = inflected || verb == "" && strings.HasSuffix(word, "s")
		}
		if verb != "" && inflected == form && (object != "" || !hadObject) {
			verbs = append(verbs, verb)
		}
		hadObject = hadObject || object != ""
	}
	return verbs
}
