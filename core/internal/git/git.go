// Package git reads history through the user's own git program.
package git

// Runner runs git in the folder at an FS path and returns its standard output. It is nil on a
// target that cannot start programs.
type Runner func(dir string, stdin []byte, args ...string) ([]byte, error)
