package core

// Version is the release that this source belongs to. It is the one source of the version: the npm
// package takes it from here when it is packed, and a release build stamps its tag over it.
var Version = "0.2.0"
