package reader

import (
	"errors"
	"fmt"
	"slices"

	"github.com/qmuntal/gltf"

	"github.com/clinker-physics/clinker/internal/geom"
)

const noParent = -1

// hierarchy is a document's nodes, known to form trees.
type hierarchy struct {
	nodes []*gltf.Node
	roots []int
	world []affine // from each node to the file's coordinates
}

func newHierarchy(nodes []*gltf.Node) (*hierarchy, error) {
	parents, err := findParents(nodes)
	if err != nil {
		return nil, err
	}
	h := &hierarchy{nodes: nodes, world: make([]affine, len(nodes))}
	for i, parent := range parents {
		if parent == noParent {
			h.roots = append(h.roots, i)
		}
	}
	for _, i := range h.below(h.roots) {
		h.world[i] = localTransform(nodes[i])
		if parents[i] != noParent {
			h.world[i] = h.world[parents[i]].mul(h.world[i])
		}
	}
	return h, nil
}

// findParents returns each node's parent, or an error if the nodes do not form trees.
func findParents(nodes []*gltf.Node) ([]int, error) {
	parents := slices.Repeat([]int{noParent}, len(nodes))
	for i, node := range nodes {
		if node == nil {
			return nil, fmt.Errorf("node %d is null", i)
		}
		for _, child := range node.Children {
			_, err := item(nodes, child, "node")
			if err != nil {
				return nil, within("node", i, node.Name, err)
			}
			if parents[child] != noParent && parents[child] != i {
				err = fmt.Errorf("it is a child of both node %d and node %d, perhaps in a cycle; nodes must form trees", parents[child], i)
				return nil, within("node", child, nodes[child].Name, err)
			}
			parents[child] = i
		}
	}

	// Each climb marks the nodes that it passes, and stops at any mark. To meet its own is to have gone round.
	climbedFrom := slices.Repeat([]int{-1}, len(nodes))
	for start := range nodes {
		at := start
		for at != noParent && climbedFrom[at] < 0 {
			climbedFrom[at] = start
			at = parents[at]
		}
		if at != noParent && climbedFrom[at] == start {
			return nil, within("node", at, nodes[at].Name, errors.New("it is its own ancestor, in a cycle; nodes must form trees"))
		}
	}
	return parents, nil
}

// localTransform reads the fields themselves, which parsing has given their defaults. The library's
// ScaleOrDefault would take a scale of zero for one.
func localTransform(node *gltf.Node) affine {
	if node.Matrix != gltf.DefaultMatrix {
		return affineOfMatrix(node.Matrix)
	}
	r := node.Rotation
	return affineOfTRS(geom.V(node.Translation), geom.Quat{X: r[0], Y: r[1], Z: r[2], W: r[3]}, geom.V(node.Scale))
}

// below returns some nodes and their descendants, each once and depth first.
func (h *hierarchy) below(tops []int) []int {
	var order []int
	seen := make([]bool, len(h.nodes))
	stack := slices.Clone(tops)
	slices.Reverse(stack)
	for len(stack) > 0 {
		at := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if seen[at] {
			continue
		}
		seen[at] = true
		order = append(order, at)
		for _, child := range slices.Backward(h.nodes[at].Children) {
			stack = append(stack, child)
		}
	}
	return order
}

// shown returns the nodes of the default scene, or else of the first, or all if there is no scene.
func (h *hierarchy) shown(document *gltf.Document) ([]int, error) {
	if len(document.Scenes) == 0 {
		return h.below(h.roots), nil
	}
	index := 0
	if document.Scene != nil {
		index = *document.Scene
	}
	scene, err := item(document.Scenes, index, "scene")
	if err != nil {
		return nil, err
	}
	for _, top := range scene.Nodes {
		_, err := item(h.nodes, top, "node")
		if err != nil {
			return nil, within("scene", index, scene.Name, err)
		}
	}
	return h.below(scene.Nodes), nil
}
