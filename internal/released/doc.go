// Package released tests that what users stored with a release still opens whole. Only tests use it.
//
// Each release has a folder in testdata with snapshots and saved runs. Beside each lies a record of what that
// release's public API read from the world that it saved. No file in such a folder ever changes. To add a release:
//
//	go test ./internal/released -write RELEASE
//
// A snapshot whose name has "-known" only names its geometry, and is opened with the library of the sample.
// The folder of 4d207fb also has runs of files that are now read differently, such as 2D-parallax.run. Each holds its own sources.
package released
