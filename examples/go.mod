module github.com/carom-physics/carom/examples

go 1.26.0

replace github.com/carom-physics/carom => ..

require github.com/carom-physics/carom v0.0.0

require golang.org/x/sys v0.51.0 // indirect
