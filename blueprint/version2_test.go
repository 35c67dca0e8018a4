package blueprint_test

import (
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/mlange-42/arche/ecs"

	"github.com/clinker-physics/clinker/blueprint"
	c "github.com/clinker-physics/clinker/components"
	clinker "github.com/clinker-physics/clinker/ecs"
	"github.com/clinker-physics/clinker/physicstest"
	"github.com/clinker-physics/clinker/systems/physics"
)

// Later releases must open testdata/version2.json unchanged.
func TestVersion2MeansWhatItDid(t *testing.T) {
	text := strings.ReplaceAll(string(must(os.ReadFile("testdata/version2.json"))), "\r\n", "\n")
	b := must(blueprint.Parse([]byte(text)))
	if got := string(b.Format()); got != text {
		t.Errorf("it is written back as\n%s", got)
	}
	w := physicstest.New(t, physics.Config{})
	frame := b.Spawn(w.Engine, c.At(10, 0, 0))
	find := func(name string) ecs.Entity { return must(blueprint.Find(w.Engine, frame, name)) }
	post, arm, children := find("post"), find("arm"), clinker.Children(w.World, frame)
	sheet, weight, tip := children[1], children[3], clinker.Children(w.World, arm)[0]
	x, y, z := vec{1, 0, 0}, vec{0, 1, 0}, vec{0, 0, 1}
	rope := c.Freedom{Limit: c.Between(0, 9)}
	for name, want := range map[string]c.Joint{
		"hinge": {Kind: c.HingeJoint, A: frame, B: arm, InWorld: true, AnchorA: vec{12, 0, 0}, AnchorB: vec{12, 0, 0}, Axis: z,
			Collide: true, BreakForce: 1e6, BreakTorque: 2e6, Twist: c.Freedom{Limit: c.Between(-1, 1),
				Spring: c.Spring{Rest: 0.1, Stiffness: 20, Damping: 3}, Motor: c.Motor{MaxForce: 40, Speed: 0.5, Target: c.Some(0.0)}}},
		"slider": {Kind: c.SliderJoint, A: arm, B: tip, AnchorA: vec{0, 0, 2}, Axis: z, Rest: c.Some(mgl64.QuatIdent())},
		"gear":   {Kind: c.GearJoint, A: find("hinge"), B: find("slider"), Ratio: 0.25, Slide: c.Freedom{Limit: c.Between(-0.5, 0.5)}},
		"rope":   c.Distance(ecs.Entity{}, weight, vec{10, 6, 0}, vec{10, -2, 0}, rope),
		"stay":   {Kind: c.DistanceJoint, A: post, B: tip, Slide: rope},
		"pulley": {Kind: c.PulleyJoint, A: find("rope"), B: find("stay"), Ratio: 2},
		"ball": {Kind: c.BallJoint, A: tip, B: weight, Broken: true, AnchorB: vec{1, 2, 3}, Axis: x,
			Swing: c.Freedom{Limit: c.Between(0, 1)}, Drive: c.Drive{MaxTorque: 5, Target: mgl64.Quat{V: y}, Speed: 2}},
		"weld":  {A: frame, B: post, Dormant: true},
		"wheel": {Kind: c.WheelJoint, A: frame, B: weight, Broken: true, CountTurns: true, Axis: y, Axle: z},
		"six":   {Kind: c.SixJoint, A: frame, B: weight, Axis: x, Axle: z},
	} {
		if got := *jointOf(w, find(name)); got != want {
			t.Errorf("%s is\n%+v\nwant\n%+v", name, got, want)
		}
	}
	six := c.Freedoms{Slide: [3]c.Freedom{1: {Limit: c.Between(-3, 0)}}, Turn: [3]c.Freedom{{Limit: c.Between(0, 0)}}}
	if got := *clinker.Get[c.Freedoms](w.World, find("six")); got != six {
		t.Errorf("the six freedoms are %+v", got)
	}
	points, faces := w.Engine.Geometry(*clinker.Get[c.Shape](w.World, sheet)).Faces()
	if !reflect.DeepEqual(points, []vec{{}, z, x, {1, 0.5, 1}}) || !reflect.DeepEqual(faces, [][]int32{{0, 1, 2}, {2, 1, 3}}) {
		t.Errorf("the mesh is %v, %v", points, faces)
	}
	w.Fold()
	w.WantPosition(tip, vec{12, 0, 2}, 0)
	w.Want("the arm's mass", w.Body(arm).Mass(), 1000*1*2*3/6, 1e-6)
	w.Want("things left out", float64(len(b.LeftOut())), 1, 0)
}

// withRest returns a sound machine with more parts, and perhaps more keys after them, from line 3.
func withRest(rest string) string {
	return `{"version": 2, "name": "boat", "body": {"kind": "static"}, "parts": [
{"name": "rudder", "body": {}, "shape": {"kind": "sphere", "radius": 1}, "mass": {}},
` + rest + "}"
}

func withJoint(keys string) string { return withRest(`{"name": "tiller", "joint": {` + keys + "}}]") }

func withGeometry(keys string) string { return withRest(`{}], "geometry": [` + "\n{" + keys + "}]") }

const (
	hinge       = `"kind": "hinge", "a": "boat", "b": "rudder", "axis": [0, 1, 0]`
	tetrahedron = `"label": "rock", "kind": "hull", "points": [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]]`
	triangle    = `"label": "sail", "kind": "mesh", "points": [[0, 0, 0], [1, 0, 0], [0, 1, 0]]`
)

var machineFaults = map[string]string{
	withPart(`"joint": {}`):                         `line 4: parts[0].joint: version 1 does not have it; give the file "version": 2`,
	withPart(`"shape": {"points32": ["AAAA"]}`):     "line 4: parts[0].shape.points32: version 1",
	withJoint(`"a": "boat", "b": "rudder"`):         "line 3: parts[1].joint.kind: it is missing",
	withJoint(`"kind": "weld", "a": "boat"`):        "line 3: parts[1].joint.b: it is missing",
	withJoint("\"a\": \"boat\",\n\"b\": \"ruder\""): `line 4: parts[1].joint.b: nothing is called "ruder"`,
	withJoint(`"a": 1`):                             "line 3: parts[1].joint.a: it is 1; it must be text",

	withJoint(`"kind": "weld", "a": "boat", "b": "boat"`):                  "line 3: parts[1].joint.b: it is on the same body",
	withJoint(`"kind": "weld", "a": "tiller", "b": "rudder"`):              "line 3: parts[1].joint.a: it is a joint",
	withJoint(`"kind": "gear", "a": "boat", "b": "world", "ratio": 1`):     "line 3: parts[1].joint.a: it is no joint",
	withJoint(`"kind": "hinge", "a": "boat", "b": "rudder"`):               "line 3: parts[1].joint.axis: it is zero",
	withJoint(hinge + ",\n\"twist\": {\n\"limit\": [1, -1]}"):              "line 5: parts[1].joint.twist.limit: its Min is 1",
	withJoint(hinge + ",\n\"twist\": {\"motor\": {\n\"speed\": 1}}"):       "line 4: parts[1].joint.twist.motor.maxForce: it is 0",
	withJoint(hinge + `, "broken": true, "breakForce": -1`):                "line 3: parts[1].joint.breakForce",
	withJoint(hinge + `, "at": [1, 0, 0], "anchorA": [1, 0, 0]`):           "line 3: parts[1].joint.at: it stands for both",
	withJoint(hinge + `, "counted": {"slide": 1}`):                         "line 3: parts[1].joint.counted",
	withRest(`{"name": "rudder"},` + "\n" + `{"joint": {` + hinge + "}}]"): `line 4: parts[2].joint.b: "rudder" is on both line 2 and line 3`,

	withRest(`{"name": "world", "joint": {"kind": "weld", "a": "world", "b": "rudder"}}]`): "also the entity on line 3",
	withRest(`{"name": "h", "joint": {` + hinge + `}}, {"name": "i", "joint": {` + hinge + "}},\n" +
		`{"joint": {"kind": "pulley", "a": "h", "b": "i", "ratio": 1}}]`): "line 4: parts[3].joint.a: it is not a rope",
	withRest(`{"joint": {"kind": "six", "a": "boat", "b": "rudder", "axis": [1, 0, 0], "axle": [0, 0, 1]}, "freedoms": {"slide": [{},` +
		"\n" + `{"limit": [2, 1]}, {}]}}]`): "line 4: parts[1].freedoms.slide[1].limit: its Min is 2",
	withRest(`{"freedoms": {"turn": [{}]}}]`):                    "line 3: parts[1].freedoms.turn: it is too short; it must be a list of 3 objects",
	withRest(`{"freedoms": {}}]`):                                "line 3: parts[1].freedoms: it governs a Joint",
	withRest(`{"body": {}}]`):                                    "line 3: parts[1].mass: the dynamic body has no mass",
	withRest(`{"hollow": {}}]`):                                  "line 3: parts[1].hollow: a part cannot have it; put it on a body",
	withRest(`{"geometry": [{}]}]`):                              "line 3: parts[1].geometry: a part cannot have it",
	withRest(`{"shape": {"kind": "hull", "geometry": "rock"}}]`): `line 3: parts[1].shape.geometry: nothing in the file's "geometry" has the label "rock"`,
	withRest(`{"shape": {"kind": "mesh", "geometry": "rock"}}], "geometry": [{` + tetrahedron + "}]"): `"rock" is a hull, and the shape is a mesh`,

	withRest(`{"shape": {"kind": "hull", "geometry": "rock", "points": [[0, 0, 0]]}}]`): "line 3: parts[1].shape.geometry: the shape has points",

	withGeometry(`"kind": "hull"`):                                             "line 4: geometry[0].label: it is missing",
	withGeometry(`"label": "rock", "kind": "box"`):                             "line 4: geometry[0].kind: it must be hull or mesh",
	withGeometry(tetrahedron + "},\n{" + tetrahedron):                          `line 5: geometry[1].label: "rock" is the label of an earlier one`,
	withGeometry(tetrahedron + `, "indices": ["AAIC"]`):                        "line 4: geometry[0].indices: this kind of shape takes only",
	withGeometry(tetrahedron + `, "points32": ["AAAA"]`):                       "line 4: geometry[0].points: give only one",
	withGeometry(`"label": "a", "kind": "hull", "points64": ["AAAA"]`):         "line 4: geometry[0].points64: it has 3 bytes",
	withGeometry(triangle + ", \"indices\": [\n\"AAIC\",\n\"AA*C\"]"):          "line 6: geometry[0].indices: the line is damaged",
	withGeometry(triangle + `, "indices": ["AAI="]`):                           "line 4: geometry[0].indices: triangle 0 is cut off",
	withGeometry(triangle + `, "indices": ["AAIE"]`):                           "line 4: geometry[0].indices: physics: mesh: triangle 0 has index 3",
	withGeometry(triangle + `, "indices": ["AAIC"], "triangles": [[0, 1, 2]]`): "line 4: geometry[0].triangles: give only one",
}
