package hydro

import (
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/kernel"
)

// fewestBatched is how many blocks take as long to cut one by one as a whole batch does.
const fewestBatched = 3

// fitBatch reports whether some leaves are best cut as one batch.
func fitBatch(leaves []leaf) bool {
	if len(leaves) < fewestBatched || len(leaves) > kernel.Width {
		return false
	}
	for _, l := range leaves {
		_, isBlock := l.cell.(*block)
		if !isBlock {
			return false
		}
	}
	return true
}

// batch lays out the blocks of the regions' trees for the kernel, about the middle of the hull.
func (h *Hull) batch() {
	count := 0
	for i := range h.Regions {
		nodes := h.Regions[i].nodes
		for k := range nodes {
			if nodes[k].batched {
				nodes[k].batch = int32(count)
				count++
			}
		}
	}
	h.batches = make([]kernel.HullBlocks, count)
	for i := range h.Regions {
		nodes := h.Regions[i].nodes
		for k := range nodes {
			if nodes[k].batched {
				h.fillBatch(&h.batches[nodes[k].batch], nodes[k+1:nodes[k].next])
			}
		}
	}
}

func (h *Hull) fillBatch(batch *kernel.HullBlocks, leaves []node) {
	for lane := range leaves {
		b := leaves[lane].cell.(*block)
		batch.Set(lane, b.center.Sub(h.Middle), &b.half, b.volume)
	}
}

// batchCut is a cut through the batches of a hull.
type batchCut struct {
	batches []kernel.HullBlocks
	plane   kernel.WaterPlane
	sums    *kernel.HullCutSums
	begun   bool
}

func (c *batchCut) add(batch int32) {
	if !c.begun {
		*c.sums = kernel.HullCutSums{}
		c.begun = true
	}
	kernel.CutBlocks(&c.batches[batch], c.sums, &c.plane, kernel.Width)
}

// QuickCut sets sum to what lies under a plane of some of the hull's regions. Blocks that the plane crosses are cut in
// single precision, which is as much as a body's rotation has, but too little for a search such as [Fill].
func (h *Hull) QuickCut(regions []Region, plane geom.Plane, scratch *kernel.HullCutSums, sum *Cut) {
	*sum = Cut{}
	wide := batchCut{batches: h.batches, sums: scratch}
	wide.plane = kernel.WaterPlane{Normal: kernel.ToVec(plane.Normal), Offset: float32(-plane.Height(h.Middle))}
	for i := range regions {
		regions[i].cut(&plane, &wide, sum)
	}
	if wide.begun {
		total := scratch.Total()
		sum.addAbout(&total, h.Middle)
	}
}

// addAbout adds integrals that were taken about an origin.
func (c *Cut) addAbout(cut *kernel.HullCut, origin geom.Vec3) {
	c.Volume += cut.Volume
	c.Moment = c.Moment.Add(cut.Moment).AddScaled(origin, cut.Volume)
	if cut.Area <= 0 {
		return
	}
	center := cut.First.Scale(1 / cut.Area)
	w := &c.Waterplane
	w.Amount += cut.Area
	w.First = w.First.AddScaled(center.Add(origin), cut.Area)
	w.Second = w.Second.AddScaled(cut.Second, 1)
	w.Second.AddOuter(center, -cut.Area)
	w.Second.AddOuter(center.Add(origin), cut.Area)
}
