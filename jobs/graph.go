package jobs

import "cmp"

// Graph is jobs and their order, stated once and run any number of times without allocating. It is for
// one goroutine at a time.
type Graph struct {
	barrier *Barrier
	nodes   []graphNode
	after   []Job
}

// Node names one job of a [Graph]. A job can only follow earlier ones, so there is never a cycle.
type Node struct {
	graph *Graph
	index int
}

type graphNode struct {
	fn    func()
	label *label
	after []Node
	job   Job
}

// NewGraph returns an empty graph whose jobs run on p.
func (p *Pool) NewGraph(options Options) *Graph { return &Graph{barrier: p.NewBarrier(options)} }

// Add adds a job that runs after some others. An empty name is the graph's. Add panics on a node of another graph.
func (g *Graph) Add(name string, fn func(), after ...Node) Node {
	for _, n := range after {
		if n.graph != g {
			panic("jobs: Graph.Add: " + name + " follows a node that is not of this graph")
		}
	}
	g.nodes = append(g.nodes, graphNode{
		fn:    fn,
		label: cmp.Or(newLabel(g.barrier.options.Context, name), g.barrier.label),
		after: append([]Node(nil), after...),
	})
	return Node{g, len(g.nodes) - 1}
}

// Run runs every job once, and waits as [Barrier.Wait] does.
func (g *Graph) Run() error {
	for i := range g.nodes {
		n := &g.nodes[i]
		g.after = g.after[:0]
		for _, earlier := range n.after {
			g.after = append(g.after, g.nodes[earlier.index].job)
		}
		n.job = g.barrier.add(n.fn, n.label, g.after)
	}
	return g.barrier.Wait()
}
