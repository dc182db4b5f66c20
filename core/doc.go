// Package core checks agent skills in any [io/fs.FS]. It runs nothing, writes nothing and uses no
// network. For everything else that the command line does, see package cli.
//
// Paths are those of [io/fs]: slash-separated and relative to the root, which is ".".
package core
