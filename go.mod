module github.com/clinker-physics/clinker

go 1.26.0

require (
	github.com/coder/websocket v1.8.15 // indirect
	github.com/go-gl/mathgl v1.2.0 // indirect
	github.com/google/go-cmp v0.7.0 // indirect
	github.com/mlange-42/arche v0.15.3 // indirect
	golang.org/x/sync v0.25.0 // indirect
	golang.org/x/sys v0.50.0 // indirect
	pgregory.net/rapid v1.3.0 // indirect
)
