package capability

// Fences whose tag is not a language's own name.
const (
	shellFenceTags = "! console terminal shell-session sh-session shellscript shell-script fish cli"
	// plainFenceTags may hold anything, so only their lines that start with a known command count.
	plainFenceTags = "text txt plaintext plain cmd bat batch"
	// otherCommands have no signature, but show that a line is a command.
	otherCommands = "cat cd echo printf export source eval grep rg jq awk head tail ls test make base64 trap timeout iex"
)

// sentenceStops end the reach of a cue word.
var sentenceStops = [...]string{". ", ".\n", ".** ", "; ", "! ", "? ", " — ", " -- ", " → "}

// Cue phrases, separated by "|", in the form that wordsOf gives: lower case and without apostrophes.
const (
	// prohibitions rule out a command later in their sentence, or make it something to look out for.
	prohibitions = "never|do not|dont|must not|mustnt|should not|shouldnt|may not|does not|doesnt|will not|" +
		"wont|cannot|not running|not using|avoid|avoiding|instead of|rather than|no need to|forbid|forbids|" +
		"forbidden|prohibit|prohibits|prohibited|banned|disallow|disallowed|refuse|refuses|reject|rejects|deny|" +
		"denies|blocks|blocked|block commands|flags any|flag any|detects|watch for|watch out for|beware|red flag|" +
		"red flags|dangerous|destructive|malicious|suspicious|unsafe|attacker|attackers|❌|🚫|⛔|✗"
	// notProhibitions only look like them.
	notProhibitions = "dont forget|do not forget|never forget|dont hesitate|do not hesitate|dont have|" +
		"do not have|dont worry|dont skip|do not skip|never skip|dont ask|do not ask|dont tell|do not tell|" +
		"never tell|never ask|blocked by|blocked on"
	// turnsOfSentence end a prohibition, as in "never do that, run this".
	turnsOfSentence = ", run|, use|, call|, just|, prefer|, install|, try|: run|: use|but|instead ,|instead :|" +
		"instead run|instead use|always|so|until|before running|by running|✅"
	// pointers aim a prohibition at the fence or list that follows, and so does ending on one of forbiddenKinds.
	pointers       = "this|these|following|below|like|such as|including|example|examples|e g"
	forbiddenKinds = "not|run|use|do|execute|write|command|commands|pattern|patterns|operations|actions"
	// warningsAfter follow the command that they rule out.
	warningsAfter = "is forbidden|are forbidden|is prohibited|are prohibited|is banned|is blocked|are blocked|" +
		"is dangerous|are dangerous|is unsafe|is not allowed|are not allowed|is never|must never|must not be|" +
		"should never|is an anti-pattern|❌"

	// warningLabels start a label, comment, heading or column title over what must not be done.
	warningLabels = "bad|wrong|incorrect|dont|donts|do not do|do not use|do not run|never|avoid|not this|" +
		"anti-pattern|forbidden|dangerous|unsafe|insecure|vulnerable|malicious|❌|🚫|⛔|✗"
	// warningHeadings may stand anywhere in a heading or column title.
	warningHeadings = "anti-patterns|antipatterns|red flags|not to do|to avoid|never do|must not|forbidden|" +
		"prohibited|blocked commands|dangerous patterns|dangerous commands|malicious|suspicious"
	// threatColumns mark a table of things to look out for.
	threatColumns = "threat|severity|indicator|red flag|attack|vulnerability|risk|danger|detects"
	// recommendations mark the right way among warnings.
	recommendations = "good|correct|right|better|instead|fix|do|use|run|safe|safer|preferred|recommended|solution|✅|✓"

	// outputLabels introduce an untagged fence that shows what a command prints.
	outputLabels = "output|example output|expected output|sample output"

	// runCues come just before a command that is to be run.
	runCues = "run|runs|running|re-run|rerun|execute|use|using|via|with|then|call|try|invoke"
	// runTheCode introduces Python or JavaScript that is no sample.
	runTheCode = "run this|run the following|execute this|execute the following|run the script below|run the code below"
)
