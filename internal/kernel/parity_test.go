//go:build (amd64 || arm64 || (go1.27 && wasm)) && !purego

package kernel_test

import (
	"math"
	"math/rand/v2"
	"os"
	"path"
	"reflect"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"unsafe"

	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/kernel"
)

// vary gives a body some of what makes a kernel take another branch.
func (b *rigid) vary(r *rand.Rand) {
	b.Force = kernel.ToVec(randomVec(r, 20))
	b.Torque = kernel.ToVec(randomVec(r, 5))
	b.GravityScale = 2 * r.Float32()
	b.LinearDamping = r.Float32()
	b.AngularDamping = r.Float32()
	b.Gyroscopic = float32(r.IntN(2))
	switch r.IntN(8) {
	case 0:
		b.InverseMass = kernel.Vec{}
		b.LocalInverseInertia = kernel.Sym{}
	case 1:
		b.InverseMass.Y = 0
		b.SpinLock = kernel.ToVec(geom.Axis(r.IntN(3)))
	case 2:
		b.Linear = kernel.ToVec(randomVec(r, 900))
		b.Angular = kernel.ToVec(randomVec(r, 450))
	case 3:
		b.Linear = kernel.Vec{}
		b.Angular = kernel.Vec{}
	}
	b.Orient(b.Rotation)
}

func randomContactRig(r *rand.Rand, lanes int) *rig {
	var contacts []*contact
	for range lanes {
		c, _, _ := randomContact(r, 0.1*(r.Float64()-0.5))
		if r.IntN(4) > 0 {
			c.roughen(r)
			c.Radius = 0.2 * r.Float32()
			c.Delay = tick * r.Float32()
		}
		if r.IntN(2) > 0 {
			c.Base = c.a.High
		}
		contacts = append(contacts, c)
	}
	return contactRig(contacts...)
}

// randomJointRig has joints of the given kinds, strained by any angle.
func randomJointRig(r *rand.Rand, lanes int, kinds ...jointKind) *rig {
	var joints []*joint
	for range lanes {
		j := randomJoint(r, kinds[r.IntN(len(kinds))])
		if r.IntN(4) > 0 {
			j.drive(r)
			j.FrameB = kernel.ToQuat(randomRotation(r))
		}
		joints = append(joints, j)
	}
	return jointRig(joints...)
}

// Each family's rig runs the kernels for bodies too.
var families = map[string]func(r *rand.Rand, lanes int) *rig{
	"contacts": randomContactRig,
	"settled contacts": func(r *rand.Rand, lanes int) *rig {
		g := randomContactRig(r, lanes)
		g.Unsettled = math.MaxFloat32
		return g
	},
	"pins":   func(r *rand.Rand, lanes int) *rig { return randomJointRig(r, lanes, pin) },
	"joints": func(r *rand.Rand, lanes int) *rig { return randomJointRig(r, lanes, generalKinds...) },
}

// outcome is every record of a rig, just after one kernel has run.
type outcome struct {
	kernel  string
	records []float32
}

func appendNumbers[T any](list []float32, records []*T) []float32 {
	for _, record := range records {
		list = append(list, unsafe.Slice((*float32)(unsafe.Pointer(record)), unsafe.Sizeof(*record)/4)...)
	}
	return list
}

// sameBits holds any two NaNs to be the same. Go leaves their bits open, and the simulation keeps none.
func sameBits(x, y float32) bool {
	return math.Float32bits(x) == math.Float32bits(y) || math.IsNaN(float64(x)) && math.IsNaN(float64(y))
}

// history runs a random rig for two ticks, so that the second has a warm start.
func history(family string, seed uint64, lanes int) (outcomes []outcome) {
	r := rand.New(rand.NewPCG(seed, uint64(lanes)))
	g := families[family](r, lanes)
	g.Gravity = kernel.ToVec(randomVec(r, gravity))
	for _, b := range g.bodies {
		b.vary(r)
	}
	g.ran = func(k any) {
		fullName := runtime.FuncForPC(reflect.ValueOf(k).Pointer()).Name()
		records := appendNumbers(nil, g.bodies)
		records = appendNumbers(records, g.manifolds)
		records = appendNumbers(records, g.joints)
		outcomes = append(outcomes, outcome{strings.TrimPrefix(path.Ext(fullName), "."), records})
	}
	g.advance(2)
	return outcomes
}

func TestEveryKernelGivesTheSameBitsOnBothPaths(t *testing.T) {
	if !kernel.UseWide(true) {
		t.Skip("this processor cannot run the assembly")
	}
	defer kernel.UseWide(true)
	for family := range families {
		for lanes := 1; lanes <= kernel.Width; lanes++ {
			for seed := range uint64(10) {
				kernel.UseWide(false)
				portable := history(family, seed, lanes)
				kernel.UseWide(true)
				for i, wide := range history(family, seed, lanes) {
					if !slices.EqualFunc(wide.records, portable[i].records, sameBits) {
						t.Fatalf("%s, %d lanes, seed %d: the paths part at call %d, to %s", family, lanes, seed, i, wide.kernel)
					}
				}
			}
		}
	}
}

func TestTheComparisonOfPathsLeavesOutNoKernel(t *testing.T) {
	compared := map[string]bool{}
	for family := range families {
		for _, o := range history(family, 0, 1) {
			compared[o.kernel] = true
		}
	}
	for name := range standalone {
		compared[name] = true
	}
	source, err := os.ReadFile("dispatch.go")
	if err != nil {
		t.Fatal(err)
	}
	exported := regexp.MustCompile(`(?m)^func (\w+)\(`).FindAllStringSubmatch(string(source), -1)
	for _, match := range exported {
		if !compared[match[1]] {
			t.Errorf("no rig runs %s", match[1])
		}
	}
	if len(exported) != len(compared) {
		t.Errorf("dispatch.go has %d kernels, and the rigs run %d", len(exported), len(compared))
	}
}
