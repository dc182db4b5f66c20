package capability

// The kinds of mention. A mention is weaker than a capability: it does not show that a skill can do
// something, but a new one is worth a look. Each comment says what [Evidence.Detail] holds.
const (
	Address        Name = "address"          // a host in a literal, a page or a data file
	FetchAndFollow Name = "fetch-and-follow" // the host and first folder of a page to be obeyed
	Source         Name = "source"           // a registry or repository, with "@branch" if it can move
	RemoteWrite    Name = "remote-write"     // the command or HTTP method, such as "git push"
	Program        Name = "program"          // a program that reaches beyond the working folder
	HostTool       Name = "host-tool"        // a tool of the agent's host, or an MCP server
	AgentLogin     Name = "agent-login"      // the file that holds the agent's own login
	UnreadCode     Name = "unread-code"      // the language of a fence to be run, and a digest of it
	Settings       Name = "settings"         // a hook or server, and a digest of how it is started
	Pin            Name = "pin"              // the commit or version that git checks out
	// RunsFile is for the inventory alone. Its detail is a language, a colon and the name of a
	// file that is run in that language though its extension says otherwise.
	RunsFile Name = "runs-file"
)

// MentionPhrase says what a new mention means, in words that its detail can follow. It returns ""
// for a name that is no kind of mention.
func MentionPhrase(kind Name) string {
	switch kind {
	case Address:
		return "names a new address"
	case FetchAndFollow:
		return "tells the agent to fetch and follow"
	case Source:
		return "takes code from a new source"
	case RemoteWrite:
		return "makes a new kind of remote change"
	case Program:
		return "runs a new program"
	case HostTool:
		return "tells the agent to use a new tool"
	case AgentLogin:
		return "reads the agent's own login"
	case Settings:
		return "starts a hook or server with other settings"
	case Pin:
		return "checks out"
	case UnreadCode:
		return "tells the agent to run code that cannot be analysed"
	}
	return ""
}
