// Package policy holds the tests that keep rules across the whole repository: which package may
// import which, that a line has one statement, and that the engine has no arithmetic whose
// bits depend on the processor.
package policy
