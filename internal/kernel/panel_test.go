//go:build (amd64 || arm64 || (go1.27 && wasm)) && !purego

package kernel_test

import "github.com/clinker-physics/clinker/internal/kernel"

func init() {
	standalone["SoakPanels"] = kernel.SoakPanels
	standalone["MeasureWetSkin"] = kernel.MeasureWetSkin
	standalone["MeasureWetLines"] = kernel.MeasureWetLines
	standalone["MeasureWetBottom"] = kernel.MeasureWetBottom
	standalone["PressPanels"] = kernel.PressPanels
	standalone["RubPanels"] = kernel.RubPanels
	standalone["BlowOnPanels"] = kernel.BlowOnPanels
	standalone["CutBlocks"] = kernel.CutBlocks
}
