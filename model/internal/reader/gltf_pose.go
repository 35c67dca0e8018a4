package reader

import (
	"fmt"
	"math"
	"strconv"

	"github.com/qmuntal/gltf"

	"github.com/clinker-physics/clinker/internal/geom"
)

// morph is a morph target that has a weight.
type morph struct {
	target int
	weight float64
}

// activeMorphs leaves out the targets that move nothing, which in a saved file is usually all of them.
func activeMorphs(weights []float64) ([]morph, error) {
	var morphs []morph
	for target, weight := range weights {
		if weight != 0 {
			morphs = append(morphs, morph{target: target, weight: weight})
		}
	}
	if len(morphs) > maxMorphTargets {
		return nil, fmt.Errorf("more than %d morph targets have a weight; apply them before export", maxMorphTargets)
	}
	return morphs, nil
}

// openSkin returns, for each joint, the transform from the mesh as it was bound to the file's coordinates.
func openSkin(data *accessors, tree *hierarchy, skin *gltf.Skin) ([]affine, error) {
	joints := make([]affine, len(skin.Joints))
	for i, node := range skin.Joints {
		_, err := item(tree.nodes, node, "node")
		if err != nil {
			return nil, err
		}
		joints[i] = tree.world[node]
	}
	if skin.InverseBindMatrices == nil {
		return joints, nil
	}
	matrices, err := data.open(*skin.InverseBindMatrices, gltf.AccessorMat4)
	if err != nil {
		return nil, err
	}
	if matrices.count < len(joints) {
		return nil, fmt.Errorf("accessor %d has %d matrices for %d joints", matrices.index, matrices.count, len(joints))
	}
	for i := range joints {
		var matrix [16]float64
		for k := range matrix {
			matrix[k] = matrices.at(i, k)
		}
		joints[i] = joints[i].mul(affineOfMatrix(matrix))
	}
	return joints, nil
}

// pose is how one use of a mesh is placed and deformed.
type pose struct {
	world  affine
	morphs []morph
	joints []affine // nil without a skin
}

// posed is the vertices of a primitive in a pose.
type posed struct {
	*pose
	positions  *accessor
	offsets    []offset
	influences []influence // none without a skin
}

// offset is how a morph target moves each vertex.
type offset struct {
	moves  *accessor
	weight float64
}

// influence is four joints and their weights for each vertex.
type influence struct{ joints, weights *accessor }

func openPosed(data *accessors, p *primitive, in *pose) (*posed, error) {
	v := &posed{pose: in, positions: p.positions}
	for _, m := range in.morphs {
		if m.target >= len(p.Targets) {
			break
		}
		index, movesPositions := p.Targets[m.target][gltf.POSITION]
		if !movesPositions {
			continue
		}
		moves, err := data.openPerVertex(p.positions, index, gltf.AccessorVec3)
		if err != nil {
			return nil, err
		}
		v.offsets = append(v.offsets, offset{moves: moves, weight: m.weight})
	}

	for set := 0; in.joints != nil && set < maxInfluenceSets; set++ {
		jointsIndex, hasJoints := p.Attributes["JOINTS_"+strconv.Itoa(set)]
		weightsIndex, hasWeights := p.Attributes["WEIGHTS_"+strconv.Itoa(set)]
		if !hasJoints || !hasWeights {
			break
		}
		joints, err := data.openPerVertex(p.positions, jointsIndex, gltf.AccessorVec4)
		if err != nil {
			return nil, err
		}
		weights, err := data.openPerVertex(p.positions, weightsIndex, gltf.AccessorVec4)
		if err != nil {
			return nil, err
		}
		v.influences = append(v.influences, influence{joints: joints, weights: weights})
	}
	return v, nil
}

// vertex returns a vertex in the file's coordinates, and whether it got there by a mirroring.
func (v *posed) vertex(i int) (position geom.Vec3, mirrored bool, err error) {
	position = v.positions.vector(i)
	if !position.Within(math.MaxFloat32) {
		return position, false, fmt.Errorf("accessor %d: vertex %d is %w", v.positions.index, i, nowhere(position))
	}
	for _, o := range v.offsets {
		position = position.AddScaled(o.moves.vector(i), o.weight)
	}

	var sum geom.Vec3
	var total float64
	for _, set := range v.influences {
		for k := range set.joints.width {
			weight := set.weights.at(i, k)
			if weight == 0 {
				continue
			}
			joint, err := set.joints.indexAt(i, k, len(v.joints), "joints")
			if err != nil {
				return position, false, within("accessor", set.joints.index, "", err)
			}
			sum = sum.AddScaled(v.joints[joint].apply(position), weight)
			total += weight
			mirrored = v.joints[joint].mirrors
		}
	}
	if total == 0 {
		return v.world.apply(position), v.world.mirrors, nil
	}
	return sum.Scale(1 / total), mirrored, nil // Joints take the place of the node's own transform.
}
