// Package released tests that what users stored with a release still opens whole. Only tests use it.
//
// Each release has a folder in testdata with snapshots and saved runs. Beside each lies a record of what that
// release's public API read from the world that it saved. Nothing in such a folder ever changes. To add one:
//
//	go test ./internal/released -write RELEASE
package released
