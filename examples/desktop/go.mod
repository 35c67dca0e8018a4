module github.com/clinker-physics/clinker/examples/desktop

go 1.26.0

require (
	github.com/clinker-physics/clinker v0.0.0-00010101000000-000000000000
	github.com/gen2brain/raylib-go/raylib v0.60.0
	github.com/go-gl/mathgl v1.2.0
	github.com/mlange-42/arche v0.15.3
)

require (
	github.com/ebitengine/purego v0.10.0 // indirect
	github.com/jupiterrider/ffi v0.7.0 // indirect
	golang.org/x/exp v0.0.0-20240506185415-9bf2ced13842 // indirect
	golang.org/x/sync v0.25.0 // indirect
	golang.org/x/sys v0.50.0 // indirect
	golang.org/x/text v0.44.0 // indirect
)

replace github.com/clinker-physics/clinker => ../..
