module github.com/clinker-physics/clinker

go 1.26.0

require (
	github.com/go-gl/mathgl v1.2.0
	github.com/mlange-42/arche v0.15.3
	golang.org/x/sync v0.25.0
	golang.org/x/sys v0.50.0
)

require (
	github.com/coder/websocket v1.8.15
	github.com/qmuntal/gltf v0.28.0
	golang.org/x/text v0.44.0
)
