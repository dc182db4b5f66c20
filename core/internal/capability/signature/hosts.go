package signature

import (
	"strings"
	"unicode"

	"github.com/skillvet/skillvet/core/internal/capability/lex"
)

const (
	networkSchemes = "http https ws wss ftp ftps sftp ssh git tcp udp grpc postgres postgresql mysql mongodb " +
		"mongodb+srv redis rediss amqp"
	// dataExtensions tell a file from a bare host name, as in "wget -i urls.txt".
	dataExtensions = "txt xml json yaml yml csv log html out conf"
)

// HostOfURL returns the host of a URL or of a remote such as "git@example.com:a/b", or "".
func HostOfURL(address string) string {
	scheme, rest, found := strings.Cut(address, "://")
	switch {
	case found && has(networkSchemes, strings.TrimPrefix(strings.ToLower(scheme), "git+")):
		return HostOfAuthority(rest)
	case !found && strings.HasPrefix(address, "git@"):
		return HostOfAuthority(address)
	}
	return ""
}

// HostOfOperand also takes the bare "example.com/a" and "user@example.com:22" of curl and ssh.
func HostOfOperand(operand string) string {
	if strings.Contains(operand, "://") {
		return HostOfURL(operand)
	}
	host := HostOfAuthority(operand)
	if host == "localhost" || strings.Contains(host, ".") && host[0] != '.' && !strings.Contains(host, Unknown) &&
		!has(dataExtensions, lex.Extension(host)) {
		return host
	}
	return ""
}

// HostOfAuthority takes what follows the "//" of a URL.
func HostOfAuthority(authority string) string {
	if end := strings.IndexAny(authority, "/?# \n"); end >= 0 {
		authority = authority[:end]
	}
	authority = authority[strings.LastIndexByte(authority, '@')+1:]
	if strings.HasPrefix(authority, "[::1]") {
		return "localhost"
	}
	host, _, _ := strings.Cut(authority, ":")
	// What follows a whole name, as in "https://example.com$ENDPOINT", is a path.
	for strings.HasSuffix(host, Unknown) {
		host = strings.TrimSuffix(host, Unknown)
	}
	isForeign := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(".-_", r)
	}
	const maxHostLength = 253 // RFC 1035
	if len(host) > maxHostLength || strings.ContainsFunc(host, isForeign) ||
		strings.Trim(strings.ReplaceAll(host, Unknown, ""), ".-_") == "" || strings.HasSuffix(host, ".") {
		return ""
	}
	return strings.ToLower(host)
}

// IsLoopback reports whether a host is the machine itself.
func IsLoopback(host string) bool {
	return host == "localhost" || strings.HasPrefix(host, "127.") && strings.Trim(host, "0123456789.") == ""
}
