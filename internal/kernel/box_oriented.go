package kernel

// OrientedBox is a box at any angle.
type OrientedBox struct {
	Center  Vec
	X, Y, Z Vec // its axes
	Half    Vec
}

// overlapOriented tries only the axes of the oriented box.
//
//kernel:export OverlapOriented
func overlapOriented(boxes *Boxes, box *OrientedBox, i lane) bool {
	const extra = 4e-6 // A plane's box is so large that its middle is known only to a metre.
	own := boxes.at(i)
	low, high := own.Min.sub(box.Center), own.Max.sub(box.Center)
	center, half := low.add(high).scale(0.5), high.sub(low).scale(0.5*(1+extra))
	axes, spans := mat{box.X, box.Y, box.Z}, mat{box.X.abs(), box.Y.abs(), box.Z.abs()}
	return axes.apply(center).abs().sub(spans.apply(half)).sub(box.Half).top() <= 0
}
