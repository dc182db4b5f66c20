package hosts

import "cmp"

const (
	quoteIt    = "put the value in quotes"
	saveAsUTF8 = "save the file as UTF-8, without a byte-order mark"
	fenceFirst = `make the first line "---", once and with nothing else on it`
	moveDetail = "move the detail into the body"
	describeIt = "say what the skill does and when to use it"
)

// usualAdvice is what to do about each fault.
var usualAdvice = map[*Fault]string{
	Unreadable: "make it a readable file", NotChecked: "make the file smaller",
	NotUTF8: saveAsUTF8, UTF16: saveAsUTF8, NUL: saveAsUTF8, ByteOrderMark: saveAsUTF8,
	FileNameCase: "rename it to SKILL.md", BareCR: "save the file with LF line endings",
	NoFrontmatter:   `start it with "---", a name, a description and "---", each on its own line`,
	LateFrontmatter: fenceFirst, DoubledFence: fenceFirst, TextAfterOpen: fenceFirst,
	BlankAfterOpen: "delete the blank", BlankAfterClose: "delete the blank",
	TextAfterClose: `leave only "---" on that line`, Unclosed: `end it with a line that holds only "---"`,

	InvalidYAML: quoteIt, TabIndent: "indent with spaces", ControlCharacter: "delete it",
	UnindentedQuote: "indent it by two spaces", DuplicateKey: "keep one of the two",
	CutByComment: quoteIt, Anchor: quoteIt, Tag: quoteIt, Date: "put it in quotes",
	NameNotText: quoteIt, DescriptionNotText: quoteIt, HintNotText: quoteIt, ShortDescriptionNotText: quoteIt,
	NoName: "give it a name", EmptyName: "give it a name", UnusualFolderName: "give it a name",
	NameOutsideSpec: "use only a-z, digits and hyphens", NameMismatch: "give both the same name",
	VendorInName:  "leave that word out",
	NoDescription: describeIt, EmptyDescription: describeIt,
	AngleBrackets: "say it without angle brackets", MetadataNotMap: `write indented "key: value" lines below it`,
	FlagNotBoolean: "write true or false, without quotes", ToolsNotText: "write the tools as text, or as a list of text",
	ExtraKey: "move it under metadata, or drop it", Internal: "remove that line",
	Gated: "check that this machine meets them",

	OpenAIFileInvalid: "correct the file", NotImplicit: "remove that line", OtherProduct: "add codex to the list",
	NonASCIIFileName: "use only ASCII in file names",

	NameLength: "shorten it", DescriptionLength: moveDetail, DescriptionUnits: moveDetail, ListingLength: moveDetail,
	CompatibilityLength: moveDetail, FileSize: "move detail into files that the body links to",
	FileCount: "merge or drop some", SkillFileCount: "rename the inner ones", TotalSize: "drop the largest files",

	Depth: "move it up, or link to it from the skills folder", HiddenFolder: "rename the folder",
	SyncedFolder: "rename the folder", InsideSkill: "move it out of the other skill",
	LinkedFolder: "copy the folder instead", LinkedFile: "link the skill's folder instead, or copy the file",
	NoOwnFolder:    "move it into a folder with the skill's name",
	BelowRootSkill: "move the root's skill into a folder beside the others",
	NoTopFolder:    "zip the folder, not its contents",
}

// Suggestion says what to do about the problem.
func (p *Problem) Suggestion() string { return cmp.Or(p.Advice, usualAdvice[p.Fault]) }
