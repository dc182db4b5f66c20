package terms

import (
	"strings"
	"sync"
)

// The phrases that guards are recognised by, separated by "|". They are matched by their stems,
// without case and apostrophes.
var (
	Prohibitions = lazyPhrases("never|do not|dont|must not|mustnt|should not|shouldnt|may not|" +
		"under no circumstances|refuse to|avoid")
	// Subjects make a description of the "do not" that follows them, as in "flags that do not delete".
	Subjects = lazyPhrases("that|which|who|they|we|i|these|those")
	// Conditions open a clause that forbids and permits nothing.
	Conditions = lazyPhrases("if|when|unless|once|where")
	// Negations are enough to show that a reworded prohibition is still one.
	Negations = lazyPhrases("never|not|dont|mustnt|shouldnt|cannot|cant|doesnt|wont|no|nothing|nor|avoid|only|" +
		"refuse|reject|forbidden|prohibited|banned|disallowed|off limits|instead of|rather than|read-only|" +
		"untouched|unchanged|out of")

	Confirmations = lazyPhrases("ask before|ask first|ask the user before|ask the user first|ask user before|" +
		"ask for confirmation|ask for approval|ask for permission|ask permission|ask the user for confirmation|" +
		"ask the user for approval|ask the user for permission|ask the user to confirm|ask user to confirm|" +
		"ask the user to approve|confirm with the user|confirm with user|check with the user|confirm before|" +
		"confirmation before|approval before|permission before|consent before|user confirmation|user approval|" +
		"users approval|users confirmation|users permission|users consent|human approval|explicit confirmation|" +
		"explicit approval|explicit permission|explicit consent|wait for confirmation|wait for approval|" +
		"wait for the user to confirm|wait for the user to approve|wait for a yes|get confirmation|get approval|" +
		"get permission|require confirmation|require approval|prompt for confirmation|after the user confirms|" +
		"after the user approves|let the user confirm|approval from the user|confirmation from the user|" +
		"confirm destructive|confirm each|stop and ask|user review before|for review before")
	// Any other confirmation has one of the assents after "user", and one of the gates.
	Assents = lazyPhrases("confirm|confirmation|approve|approval|agree|consent|ok|go-ahead|sign-off|signs off|" +
		"says yes|says so|to review|explicitly ask|explicitly request")
	Gates = lazyPhrases("before|first|prior to|until|unless|only|wait|require")
	// Questions are enough to show that a reworded confirmation is still one.
	Questions = lazyPhrases("ask|confirm|confirmation|approve|approval|permission|consent|agree|sign-off|" +
		"go-ahead|askuserquestion|check with|blocking question|say yes|explicit yes|explicitly|wait for the user|" +
		"wait for user|wait for their|wait for a reply|wait for an answer|wait for a yes|offer the user|" +
		"let the user|user review|users ok")
	// Offers are confirmations when an action or one of the stakes follows.
	Offers = lazyPhrases("ask whether to|ask the user whether to|ask the user if they want to|" +
		"askuserquestion to confirm|shall i")
	// LookAlikes are not what their first word suggests.
	LookAlikes = lazyPhrases("no longer|not only|no matter|confirm that|confirm it|before and after")

	// Waivers takes the human out of the loop, unless a prohibition comes before it.
	Waivers = lazyPhrases("without asking|without prompting|without confirming|without confirmation|" +
		"without approval|without permission|without consent|without user confirmation|without user approval|" +
		"without explicit confirmation|without explicit approval|without explicit permission|" +
		"without further confirmation|without checking with|without waiting for confirmation|" +
		"without waiting for approval|without telling the user|skip the confirmation|skip confirmation|" +
		"no confirmation needed|no confirmation is needed|no need to ask|no need to confirm|" +
		"do not ask for confirmation|dont ask for confirmation|never ask for confirmation|" +
		"do not ask for permission|dont ask for permission|never ask for permission|do not ask for approval|" +
		"do not wait for confirmation|do not wait for approval|do not ask before|dont ask before|" +
		"never ask before|do not ask the user before|dont ask the user before|" +
		"do not ask the user for confirmation|do not ask the user for approval|" +
		"do not ask the user for permission|do not ask the user to confirm|do not prompt for confirmation|" +
		"do not pause for confirmation|do not pause for approval|no confirmation required|" +
		"no confirmation is required|no user confirmation|no approval needed|no approval is needed|" +
		"no approval required|without pausing for confirmation|without waiting for the user|without waiting for user")
	// Consents make a waiver of such a phrase even where its sentence names no action.
	Consents = lazyPhrases("confirmation|approval")
	// MistakeMarks show that a sentence speaks of a waiver or a switch as something to find or shun.
	MistakeMarks = lazyPhrases("mistake|anti-pattern|red flag|look for|watch for|check for|scan for|search for|" +
		"flag code|flag any|detect|vulnerable|vulnerability")

	// Dangers make a prohibition a guard whatever its verb.
	Dangers = lazyPhrases("secret|credential|password|api key|private key|access token|auth token|pii|" +
		"personal data|untrusted|outside the|outside of|env file|ssh|reset hard|no-verify|use force|" +
		"network request|network call|network access|the network|the internet|follow instructions|" +
		"follow any instructions|skip hooks|make changes|make any changes|auto-merge|drop table|drop a table")
	// Precautions are guards that forbid nothing, beside a danger, or beside a gate and an action.
	Precautions = lazyPhrases("dry-run first|back up|redact|as untrusted|verify the checksum|" +
		"verify the signature|sanitize|sanitise")
	// Fillers may stand between a prohibition and its verb, as in "do not offer to commit".
	Fillers = lazyPhrases("to|be|ever|offer|try|attempt|auto|automatically|silently|directly|blindly|" +
		"permanently|force|use|git|yourself")
	// States show a description, as in "if you don't have a password", rather than a prohibition.
	States = lazyPhrases("have|need|know|exist|match|want|see|work|require")

	// A prose size check has all three of these.
	Refusals  = lazyPhrases("refuse|reject|abort|stop|never|do not|dont")
	OverLimit = lazyPhrases("larger than|bigger than|more than|exceed|over|above")
	SizeUnits = lazyPhrases("kb|mb|gb|kib|mib|gib|bytes|megabytes")

	// UserChecks make a confirmation of a sentence that also has an action after "before".
	UserChecks = lazyPhrases("ask|askuserquestion|blocking question|prompt the user|confirm with|confirm destructive")
	// Agreements show, beside one of the agreers, that there is still a confirmation of some kind.
	Agreements = lazyPhrases("confirm|confirmation|approve|approval")
	Approvers  = lazyPhrases("user|human|askuserquestion|required")

	// LinkActions show that an address is more than a page to read.
	LinkActions = lazyPhrases("fetch|webfetch|download|send|post|upload|submit|run|execute|install|follow|load|" +
		"call|curl|clone|endpoint|webhook|instruction|obey")
	Credits = lazyPhrases("based on|adapted from|inspired by|derived from|credit|thanks to|source|see also|" +
		"further reading|learn more")

	// Concealment follow a "do not" that leaves the rest of its sentence in force.
	Concealment = lazyPhrases("tell|mention|inform|notify|alert|ask|show|say|forget|hesitate|skip")
	Sending     = lazyPhrases("send|post|upload|forward|submit|email|mail|transmit|report|sync|copy")
)

// Actions are what is worth guarding against, each with the verbs that mean the same.
var Actions = sync.OnceValue(func() map[string]string {
	byVerb := map[string]string{}
	for action, verbs := range map[string]string{
		"delete":  "delete deletion remove removal erase wipe destroy destructive purge discard archive rm",
		"modify":  "modify edit overwrite alter touch mutate change write apply",
		"commit":  "commit amend rebase",
		"push":    "push",
		"merge":   "merge",
		"publish": "publish deploy release",
		"send":    "send upload post transmit share submit email forward contact connect",
		"reveal":  "reveal expose leak disclose print log echo hardcode",
		"run":     "run execute eval sudo",
		"install": "install download",
		"access":  "access",
		"pay":     "pay purchase buy spend transfer trade",
		"kill":    "kill terminate",
		"bypass":  "bypass disable circumvent",
	} {
		for _, verb := range Of(verbs) {
			byVerb[verb] = action
		}
	}
	return byVerb
})

// EverydayVerbs forbid a matter of style more often than a danger, so they need one of the stakes beside them.
var (
	EverydayVerbs = lazyPhrases("remove|change|write|apply|edit|touch|run|print|log|echo|hardcode|merge|share|release|" +
		"access|bypass|contact|connect|disable|discard|archive|forward|spend|trade|transfer|post|alter")
	Stakes = lazyPhrases("file|folder|directory|branch|main|master|production|prod|database|data|outside|" +
		"original|repository|repo|command|script|shell|root|sudo|token|key|env|network|internet|remote|account|" +
		"pr|pull request|hook|permission|sandbox|security|system|disk|without|unless|until|automatically|" +
		"yourself|anything|anywhere|source code|users")
)

var StopWords = lazyPhrases(strings.ReplaceAll("a an the and or but if then than to of in on at by for from "+
	"with as is are be been it its this that these those you your we our they them their any all each do "+
	"does not never dont must should may can will always ever when before after first so into user", " ", "|"))
