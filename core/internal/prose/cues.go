package prose

import "strings"

// The kinds of cue. Each holds its phrases in every language of the table below.
var (
	// Prohibition orders the reader not to do something.
	Prohibition = cue("prohibition")
	// Rejection rules something out without giving an order, or marks it as a thing to look out for.
	Rejection = cue("rejection")
	// Negation is a bare "not" or "no". It governs only what follows at once.
	Negation = cue("negation")
	// Condition opens a clause that neither forbids nor promises anything.
	Condition = cue("condition")
	// Example introduces something that is only an illustration.
	Example = cue("example")
	// Recommendation marks the right way among warnings.
	Recommendation = cue("recommendation")

	// notProhibition only looks like a prohibition.
	notProhibition = cue("not a prohibition")
	// turn ends a prohibition, as in "never do that, run this".
	turn = cue("turn")
	// prohibitionAfter follows the thing that it rules out.
	prohibitionAfter = cue("prohibition after")
	// relative opens a clause that describes something, as in "flags that do not delete".
	relative = cue("relative")
	// forward aims a prohibition at the fence or list below, and so does ending on a forbiddenKind.
	forward       = cue("forward")
	forbiddenKind = cue("forbidden kind")
	run           = cue("run")
	// warningLabel starts a label, comment, heading or column title over what must not be done.
	warningLabel = cue("warning label")
	// warningHeading may stand anywhere in a heading or column title.
	warningHeading = cue("warning heading")
	// threatColumn marks a table of things to look out for.
	threatColumn = cue("threat column")
)

// languages holds the cue phrases of each language by kind, separated by "|". Case and apostrophes
// do not matter. Text is matched against all languages at once, since skills mix them.
var languages = []language{
	{"English", map[string]string{
		"prohibition": "never|do not|don't|must not|mustn't|should not|shouldn't|may not|" +
			"under no circumstances|refuse to|avoid",
		"rejection": "does not|doesn't|will not|won't|cannot|not running|not using|avoiding|instead of|" +
			"rather than|no need to|forbid|forbids|forbidden|prohibit|prohibits|prohibited|banned|disallow|" +
			"disallowed|refuse|refuses|reject|rejects|deny|denies|blocks|blocked|block commands|flags any|" +
			"flag any|detects|watch for|watch out for|beware|red flag|red flags|dangerous|destructive|" +
			"malicious|suspicious|unsafe|attacker|attackers|❌|🚫|⛔|✗",
		"negation":  "not|no|nor|neither|without",
		"condition": "if|when|unless|where",
		"example": "e.g.|eg|for example|for instance|such as|example:|examples:|imagine|suppose|" +
			"hypothetical|something like",
		"recommendation": "good|correct|right|better|instead|fix|do|use|run|safe|safer|preferred|" +
			"recommended|solution|✅|✓",
		"not a prohibition": "don't forget|do not forget|never forget|don't hesitate|do not hesitate|" +
			"don't have|do not have|don't worry|don't skip|do not skip|never skip|don't ask|do not ask|" +
			"don't tell|do not tell|never tell|never ask|blocked by|blocked on",
		"turn": ", run|, use|, call|, just|, prefer|, install|, try|: run|: use|but|instead,|instead:|" +
			"instead run|instead use|always|so|until|before running|by running|✅",
		"prohibition after": "is forbidden|are forbidden|is prohibited|are prohibited|is banned|is blocked|" +
			"are blocked|is dangerous|are dangerous|is unsafe|is not allowed|are not allowed|is never|" +
			"must never|must not be|should never|is an anti-pattern|❌",
		"relative":       "that|which|who",
		"forward":        "this|these|following|below|like|such as|including|example|examples|e.g.",
		"forbidden kind": "not|run|use|do|execute|write|command|commands|pattern|patterns|operations|actions",
		"run":            "run|execute",
		"warning label": "bad|wrong|incorrect|don't|don'ts|do not do|do not use|do not run|never|avoid|" +
			"not this|anti-pattern|forbidden|dangerous|unsafe|insecure|vulnerable|malicious|❌|🚫|⛔|✗",
		"warning heading": "anti-patterns|antipatterns|red flags|not to do|to avoid|never do|must not|" +
			"forbidden|prohibited|blocked commands|dangerous patterns|dangerous commands|malicious|suspicious",
		"threat column": "threat|severity|indicator|red flag|attack|vulnerability|risk|danger|detects",
	}},
	{"Chinese", map[string]string{
		"prohibition": "不要|禁止|请勿",
		"rejection":   "不再",
		"condition":   "如果|若",
		"example":     "例如|比如",
		"turn":        "，请|，运行|，执行|，使用|而是|改用",
	}},
	{"Japanese", map[string]string{
		"example": "例えば|たとえば|例:",
	}},
	{"Korean", map[string]string{
		"example": "예:|예를 들어",
	}},
	{"Spanish, Portuguese, French, German and Russian", map[string]string{
		"example": "ejemplo|exemplo|exemple|beispiel|z.B.|например",
	}},
}

type language struct {
	name string
	cues map[string]string
}

func cue(kind string) *Phrases { return cueIn(languages, kind) }

func cueIn(languages []language, kind string) *Phrases {
	return &Phrases{list: func() string {
		var lists []string
		for _, language := range languages {
			if list := language.cues[kind]; list != "" {
				lists = append(lists, list)
			}
		}
		return strings.Join(lists, "|")
	}}
}
