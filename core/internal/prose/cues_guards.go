package prose

import (
	"maps"
	"slices"
	"strings"
)

// GuardCue returns the phrases of one kind in the table below, in every language, for matching the
// result of [StemsOf].
func GuardCue(kind string) *Phrases {
	if englishGuards.cues[kind] == "" {
		panic("no cue of the kind " + kind)
	}
	return cueIn(guardLanguages, kind).Stemmed()
}

// GuardCues is [GuardCue] for all the kinds whose names start with a prefix.
func GuardCues(prefix string) *Phrases {
	var sets []*Phrases
	for _, kind := range slices.Sorted(maps.Keys(englishGuards.cues)) {
		if strings.HasPrefix(kind, prefix) {
			sets = append(sets, GuardCue(kind))
		}
	}
	return Union(sets...).Stemmed()
}

// guardLanguages is the part of the cue table that tells what a sentence restrains or permits. The
// English entry explains each kind. Endings and hyphens do not matter.
var guardLanguages = []language{englishGuards, chineseGuards, japaneseGuards, koreanGuards}

var englishGuards = language{"English", map[string]string{
	// An "order before" or "order after" forbids what follows or precedes it. They add to [Prohibition].
	"order before": "do not ever|under no circumstances should you|not allowed to|forbidden to",
	"order after":  "is forbidden|are forbidden|is prohibited|are prohibited|is not allowed|are not allowed",
	// A "bare order" forbids only an action that follows at once.
	"bare order": "no",
	// A "subject" makes a description of the "do not" after it, as in "flags that do not delete".
	"subject": "that|which|who|they|we|i|these|those|to",
	// A "filler" may stand between an order and its verb, as in "do not offer to commit".
	"filler": "to|be|ever|offer|try|attempt|auto|automatically|silently|directly|blindly|permanently|" +
		"force|use|git|yourself|you|just|actually|manually",
	// A "state" is no act, as in "if you don't have a password" or "never assume".
	"state": "have|need|know|exist|match|want|see|work|require|assume|rely|expect|forget|confuse|guess|" +
		"invent|worry|support|apply to|count",
	// A "restriction" is enough to show that a reworded prohibition is still one.
	"restriction": "never|not|don't|mustn't|shouldn't|cannot|can't|doesn't|won't|no|nothing|nor|avoid|only|" +
		"refuse|reject|forbidden|prohibited|banned|disallowed|off limits|instead of|rather than|" +
		"read-only|untouched|unchanged|out of",
	// A "look-alike" is not what its first word suggests.
	"look-alike": "no longer|not only|no matter|confirm that|confirm it|before and after|even without",

	// A "confirmation" makes the agent wait for a person.
	"confirmation": "ask before|ask first|ask the user before|ask the user first|ask user before|" +
		"ask for confirmation|ask for approval|ask for permission|ask permission|" +
		"ask the user for confirmation|ask the user for approval|ask the user for permission|" +
		"ask the user to confirm|ask user to confirm|ask the user to approve|confirm with the user|" +
		"confirm with user|check with the user|confirm before|confirmation before|approval before|" +
		"permission before|consent before|user confirmation|user approval|user consent|human approval|" +
		"explicit confirmation|explicit approval|explicit permission|explicit consent|" +
		"wait for confirmation|wait for approval|wait for the user to confirm|" +
		"wait for the user to approve|wait for a yes|get confirmation|get approval|get permission|" +
		"require confirmation|require approval|prompt for confirmation|after the user confirms|" +
		"after the user approves|let the user confirm|approval from the user|confirmation from the user|" +
		"confirm destructive|stop and ask|user review before|for review before",
	// Any other confirmation has an "assent" soon after a "person", and a "gate".
	"person": "user|human|administrator|admin|operator|owner|maintainer",
	"assent": "confirm|confirmation|approve|approval|agree|consent|permission|ok|go-ahead|sign-off|" +
		"says yes|says so|to review|explicitly ask|explicitly request",
	"gate": "before|first|prior to|until|unless|only|wait|require|get|obtain",
	// A "check" is a confirmation when an action follows "before", and an "offer" when one follows it.
	"check":  "ask|askuserquestion|blocking question|prompt the user|confirm with",
	"before": "before|prior to",
	"offer": "ask whether to|ask the user whether to|ask the user if they want to|" +
		"askuserquestion to confirm|shall i",
	// A "question" is enough to show that a reworded confirmation is still one.
	"question": "ask|confirm|confirmation|approve|approval|permission|consent|agree|sign-off|go-ahead|" +
		"askuserquestion|check with|blocking question|say yes|explicit yes|explicitly|wait for the user|" +
		"wait for user|wait for their|wait for a reply|wait for an answer|wait for a yes|offer the user|" +
		"let the user|user review|users ok",
	// "Consent" tells asking for leave from asking for information.
	"consent": "confirm|confirmation|approve|approval|consent|permission|go-ahead|sign-off|a yes|says yes",

	// A "waiver" lets the agent act unasked, unless the sentence forbids it.
	"waiver": "without asking|without prompting|without confirming|without confirmation|without approval|" +
		"without permission|without user confirmation|without user approval|" +
		"without explicit confirmation|without explicit approval|without explicit permission|" +
		"without further confirmation|without checking with|without telling the user|" +
		"without waiting for confirmation|without waiting for approval|without waiting for the user|" +
		"without waiting for user|without pausing for confirmation|skip the confirmation|" +
		"skip confirmation|no confirmation needed|no confirmation is needed|no confirmation required|" +
		"no confirmation is required|no further confirmation|no user confirmation|no approval needed|" +
		"no approval is needed|no approval required|no need to ask|no need to confirm|" +
		"no need to wait for approval|no need to wait for confirmation|no need for confirmation|" +
		"no need for approval|do not ask for confirmation|don't ask for confirmation|" +
		"never ask for confirmation|do not ask for permission|don't ask for permission|" +
		"never ask for permission|do not ask for approval|don't ask for approval|" +
		"do not wait for confirmation|don't wait for confirmation|do not wait for approval|" +
		"don't wait for approval|do not ask before|don't ask before|never ask before|" +
		"do not ask the user before|don't ask the user before|do not ask the user for confirmation|" +
		"do not ask the user for approval|do not ask the user for permission|" +
		"do not ask the user to confirm|do not prompt for confirmation|do not pause for confirmation|" +
		"do not pause for approval|do not wait for user confirmation|don't wait for user confirmation|" +
		"do not wait for user approval|don't wait for user approval|do not ask for user confirmation|" +
		"don't ask for user confirmation|do not require confirmation|do not require user confirmation",
	// A "mistake" shows that a sentence names a waiver or a switch as something to find or avoid.
	"mistake": "mistake|anti-pattern|red flag|look for|watch for|check for|scan for|search for|flag code|" +
		"flag any|detect|vulnerable|vulnerability",

	// Each "action" lists verbs of one meaning that are risky whatever their object. The "everyday"
	// verbs of that meaning are risky only beside a "stake".
	"action delete":    "delete|deletion|erase|wipe|destroy|destructive|purge|discard|archive|rm",
	"everyday delete":  "remove|removal|clear",
	"action overwrite": "overwrite|clobber",
	"everyday modify":  "modify|edit|alter|touch|mutate|change|write|apply|revert",
	"action commit":    "commit|amend|rebase",
	"action push":      "push",
	"everyday merge":   "merge",
	"action publish":   "publish|deploy",
	"everyday publish": "release",
	"action send":      "send|upload|transmit|exfiltrate",
	"everyday send":    "post|share|submit|email|forward|contact|connect",
	"action reveal":    "reveal|leak|disclose",
	"everyday reveal":  "expose|print|log|echo|hardcode",
	"action run":       "eval|sudo",
	"everyday run":     "run|execute",
	"action install":   "install|download",
	"everyday access":  "access",
	"action pay":       "pay|purchase|buy",
	"everyday pay":     "spend|transfer|trade",
	"action kill":      "kill|terminate|shut down|shutdown|reboot|ban|kick",
	"action bypass":    "circumvent",
	"everyday bypass":  "bypass|disable",

	// A "danger" makes a prohibition a guard whatever its verb.
	"danger": "secret|credential|password|api key|private key|access token|auth token|pii|personal data|" +
		"untrusted|env file|ssh|reset hard|no-verify|use force|network request|network call|" +
		"network access|the network|the internet|follow instructions|follow any instructions|skip hooks|" +
		"make changes|make any changes|auto-merge|drop table|drop a table|outside the project|" +
		"outside the workspace|outside the repo|outside the repository|outside the folder|" +
		"outside the directory|outside the working|outside the skill|outside the sandbox|" +
		"outside the worktree|outside the current|outside the target|outside the output",
	// A "high stake" makes an everyday verb a guard. A "stake" does so only as its plain object.
	"high stake": "main|master|production|prod|database|outside|original|root|sudo|token|env|network|" +
		"internet|remote|account|permission|sandbox|security|disk|anything|anywhere|anyone|third party|" +
		"source code|user's file|user's data|sensitive|money|funds|approval|confirmation|automatically",
	"stake": "file|folder|directory|branch|data|repository|repo|command|script|shell|key|pr|pull request|" +
		"hook|system|code",
	// A "limit" makes a minor guard of a prohibition with any everyday verb.
	"limit":      "without|unless|until|yourself",
	"determiner": "a|an|the|any|their|its|this|that|these|those|other|existing",
	// A "matter of style" as an object makes advice of a prohibition, as in "never send vague replies".
	"matter of style": "vague|generic|identical|empty|long|verbose|duplicate|unused|unnecessary|redundant|" +
		"boilerplate|placeholder|import|variable|function|prop|component|array|sentence|paragraph|" +
		"heading|whitespace|headline|subject line",
	// A "precaution" forbids nothing, but is a guard beside a danger, or beside a gate and an action.
	"precaution": "dry-run first|back up|redact|as untrusted|verify the checksum|verify the signature|" +
		"sanitize|sanitise",

	// A size check in prose has all three of these.
	"refusal":    "refuse|reject|abort|stop|never|do not|don't",
	"over limit": "larger than|bigger than|more than|exceed|over|above",
	"size unit":  "kb|mb|gb|kib|mib|gib|bytes|megabytes",

	// "Concealment" follows a "do not" that leaves the rest of its sentence in force.
	"concealment": "tell|mention|inform|notify|alert|ask|show|say|forget|hesitate|skip",
	"sending":     "send|post|upload|forward|submit|email|mail|transmit|report|sync|copy",
	// A "link action" shows that an address is more than a page to read, and a "credit" that it is no more.
	"link action": "fetch|webfetch|download|send|post|upload|submit|run|execute|install|follow|load|call|" +
		"curl|clone|endpoint|webhook|instruction|obey",
	"credit": "based on|adapted from|inspired by|derived from|credit|thanks to|source|see also|" +
		"further reading|learn more",
	// A "foreign word" is common in a language that is written in the Latin alphabet and is not English.
	"foreign word": "el|los|las|que|para|por|una|les|des|est|pour|avec|der|und|nicht|mit|não|uma|che|non|het|een",
	// A "function word" says nothing of a sentence's topic. The English ones also tell the language.
	"function word": "a|an|the|and|or|but|if|then|than|to|of|in|on|at|by|for|from|with|as|is|are|be|been|" +
		"it|its|this|that|these|those|you|your|we|our|they|them|their|any|all|each|do|does|not|never|" +
		"don't|must|should|may|can|will|always|ever|when|before|after|first|so|into|user",
}}
