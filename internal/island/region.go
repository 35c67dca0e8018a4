package island

import "math"

// Group is a run of a region's edges, of which the first are on its border.
type Group = struct{ First, Interior, End int32 }

// Region is one worker's part of the split bundle. A body is on a border if another region's edges touch it,
// and an edge is if it touches such a body. Only those need pass between the workers' caches.
type Region struct {
	Bodies []int32
	Border int // how many of them, from the first, are on a border
	Edges  []int32
	Groups []Group // one for each of the bundle's. Region 0 has the serial edges after them.

	interior []int32
}

// Regions cuts the split bundle up by where its bodies are. No result depends on how.
type Regions struct {
	List []Region

	regionOf []uint16 // by body
	border   []bool   // by body
	ofEdge   []uint16 // by place in the bundle
	loads    []int    // by region: its edges in one group
	crossing []int    // the places of that group's edges between regions
	sites    []site
	age      int // plans since the bodies were last shared out
	edges    int // of the bundle then
}

// site is a body at its place, with the work that it brings.
type site struct {
	at           [3]float32
	weight, body int32
}

// Invalidate must be called when the bodies' numbers change.
func (r *Regions) Invalidate() { r.edges = 0 }

// Resize chooses the number of regions, once the graph has been bundled. It is 0 if nothing is split.
func (r *Regions) Resize(g *Graph, workers int) {
	const leastEdges = 500 // Fewer would not pay for their border.
	split, count := &g.Bundles[0], 0
	if len(split.Bodies) > 0 {
		count = min(workers, max(2, len(split.Edges)/leastEdges))
	}
	if count != len(r.List) {
		r.Invalidate()
	}
	r.List = resized(r.List, count)
}

// Cut finds the region of each body and edge, once the split bundle has been coloured. Each region then needs [Regions.Fill].
func (r *Regions) Cut(g *Graph, place func(body int32) [3]float32) {
	const lifetime = 32 // Bodies seldom move far in so many plans.
	split := &g.Bundles[0]
	if len(r.List) <= 1 {
		return
	}
	r.age++
	if grown := len(split.Edges) - r.edges; r.age > lifetime || 8*max(grown, -grown) > r.edges {
		r.shareOut(g, place)
	}
	r.border = sized(r.border, len(g.root))
	r.ofEdge = resized(r.ofEdge, len(split.Edges))
	start := 0
	for _, end := range split.Groups {
		r.cutGroup(g, start, int(end))
		start = int(end)
	}
	for place := start; place < len(split.Edges); place++ {
		r.assign(g, place, 0)
	}
}

// cutGroup gives each edge between two regions to the one that has less of the group, since the other would wait for it.
func (r *Regions) cutGroup(g *Graph, start, end int) {
	edges := g.Bundles[0].Edges
	r.loads, r.crossing = sized(r.loads, len(r.List)), r.crossing[:0]
	for place := start; place < end; place++ {
		first, second := ends(g.edges[edges[place]])
		if region := r.regionOf[first]; region == r.regionOf[second] {
			r.ofEdge[place] = region
			r.loads[region]++
		} else {
			r.crossing = append(r.crossing, place)
		}
	}
	for _, place := range r.crossing {
		first, second := ends(g.edges[edges[place]])
		region := r.regionOf[first]
		if other := r.regionOf[second]; r.loads[other] < r.loads[region] {
			region = other
		}
		r.loads[region]++
		r.assign(g, place, region)
	}
}

func (r *Regions) assign(g *Graph, place int, region uint16) {
	first, second := ends(g.edges[g.Bundles[0].Edges[place]])
	r.ofEdge[place] = region
	r.border[first] = r.border[first] || r.regionOf[first] != region
	r.border[second] = r.border[second] || r.regionOf[second] != region
}

// shareOut gives every body a region, since any may join the split bundle before the next time.
func (r *Regions) shareOut(g *Graph, place func(body int32) [3]float32) {
	const ownWork = 4 // Moving a body costs about as much as so many ends of edges.
	r.age, r.edges = 0, len(g.Bundles[0].Edges)
	r.regionOf = sized(r.regionOf, len(g.root))
	r.sites = sized(r.sites, len(g.root))
	for i := range r.sites {
		r.sites[i] = site{at: place(int32(i)), body: int32(i)}
	}
	for _, body := range g.Bundles[0].Bodies {
		r.sites[body].weight = ownWork + g.degree[body]
	}
	r.bisect(r.sites, 0, len(r.List))
}

// bisect shares some sites among the regions from first to end, by cutting across their longest spread.
func (r *Regions) bisect(sites []site, first, end int) {
	if end-first == 1 {
		for _, s := range sites {
			r.regionOf[s.body] = uint16(first)
		}
		return
	}
	const bins = 256
	axis, low, spread := longestSpread(sites)
	binOf := func(s *site) int { return int(min(max((s.at[axis]-low)/spread*bins, 0), bins-1)) }
	var weights [bins]int
	total := 0
	for i := range sites {
		weights[binOf(&sites[i])] += int(sites[i].weight)
		total += int(sites[i].weight)
	}

	// The cut falls within one bin, whose sites go below it until that side has its share.
	middle := (first + end) / 2
	wanted, cut := total*(middle-first)/(end-first), 0
	for ; cut < bins-1 && weights[cut] < wanted; cut++ {
		wanted -= weights[cut]
	}
	below := 0
	for i := range sites {
		bin := binOf(&sites[i])
		if bin > cut || bin == cut && wanted <= 0 {
			continue
		}
		if bin == cut {
			wanted -= int(sites[i].weight)
		}
		sites[i], sites[below] = sites[below], sites[i]
		below++
	}
	r.bisect(sites[:below], first, middle)
	r.bisect(sites[below:], middle, end)
}

// longestSpread goes by the sites that have weight.
func longestSpread(sites []site) (axis int, low, spread float32) {
	const far = math.MaxFloat32 / 2
	least, most := [3]float32{far, far, far}, [3]float32{-far, -far, -far}
	for i := range sites {
		for k := 0; k < 3 && sites[i].weight > 0; k++ {
			least[k] = min(least[k], sites[i].at[k])
			most[k] = max(most[k], sites[i].at[k])
		}
	}
	for k := range 3 {
		if most[k]-least[k] > most[axis]-least[axis] {
			axis = k
		}
	}
	return axis, least[axis], max(most[axis]-least[axis], 1e-9)
}

// Fill lists a region's bodies and edges. Different regions may be filled at once.
func (r *Regions) Fill(g *Graph, number int) *Region {
	split, region := &g.Bundles[0], &r.List[number]
	region.Groups = region.Groups[:0]
	if len(r.List) == 1 {
		region.fillWhole(split)
		return region
	}
	region.Bodies = region.Bodies[:0]
	for _, body := range split.Bodies {
		if int(r.regionOf[body]) == number {
			region.add(&region.Bodies, body, r.border[body])
		}
	}
	region.Border = len(region.Bodies)
	region.flush(&region.Bodies)

	region.Edges = region.Edges[:0]
	place := 0
	for _, end := range split.Groups {
		group := Group{First: int32(len(region.Edges))}
		for ; place < int(end); place++ {
			if int(r.ofEdge[place]) == number {
				first, second := ends(g.edges[split.Edges[place]])
				region.add(&region.Edges, split.Edges[place], r.border[first] || r.border[second])
			}
		}
		group.Interior = int32(len(region.Edges))
		region.flush(&region.Edges)
		group.End = int32(len(region.Edges))
		region.Groups = append(region.Groups, group)
	}
	if number == 0 {
		region.Edges = append(region.Edges, split.Edges[place:]...)
	}
	return region
}

func (r *Region) fillWhole(split *Bundle) {
	r.Bodies, r.Border = append(r.Bodies[:0], split.Bodies...), 0
	r.Edges = append(r.Edges[:0], split.Edges...)
	var first int32
	for _, end := range split.Groups {
		r.Groups = append(r.Groups, Group{First: first, Interior: first, End: end})
		first = end
	}
}

// add appends what is on the border to a list, and holds the rest back until the next flush.
func (r *Region) add(list *[]int32, item int32, border bool) {
	if !border {
		list = &r.interior
	}
	*list = append(*list, item)
}

func (r *Region) flush(list *[]int32) {
	*list = append(*list, r.interior...)
	r.interior = r.interior[:0]
}
