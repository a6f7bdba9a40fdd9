module github.com/carom-physics/carom/bench

go 1.26.0

require (
	github.com/ByteArena/box2d v1.0.2
	github.com/carom-physics/carom v0.0.0
)

require (
	github.com/pmezard/go-difflib v1.0.0 // indirect
	golang.org/x/sys v0.51.0 // indirect
)

replace github.com/carom-physics/carom => ..
