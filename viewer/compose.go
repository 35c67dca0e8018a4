package viewer

import (
	"encoding/binary"
	"fmt"
	"hash/maphash"
	"math"
	"slices"

	"github.com/clinker-physics/clinker/components"
	clinker "github.com/clinker-physics/clinker/ecs"
	"github.com/clinker-physics/clinker/systems/physics"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/mlange-42/arche/ecs"
)

// sent is what one browser knows.
type sent struct {
	bodies     []sentBody // by entity ID
	geometries map[*physics.Geometry]int
	round      uint32
	frames     int // since the last status
}

type sentBody struct {
	revision   uint64
	appearance uint64 // a hash
	position   mgl64.Vec3
	rotation   mgl64.Quat
	status     uint32
	round      uint32 // 0 if it is not there
}

// A body's status is its kind in the low two bits, then whether it is awake, then its island.
const (
	awakeBit    = 4
	islandShift = 3
)

// compose fills a frame with what a browser lacks.
func (v *Viewer) compose(c *client, f *frame) {
	const framesPerStatus = 6
	s := &c.sent
	f.header = header{
		Time:    v.engine.Time(),
		Paused:  v.paused,
		Follow:  v.follow.ID(),
		Gravity: v.engine.Gravity().Len(),
		Waters:  f.Waters[:0],
		Bilges:  f.Bilges[:0],
	}
	s.round++
	if s.round == 1 {
		f.Welcome = &welcome{Title: v.config.Title, Keys: v.config.Keys}
		s.geometries = map[*physics.Geometry]int{}
	}
	f.poses = f.poses[:0]
	for b := range v.engine.Bodies() {
		v.composeBody(c, f, b)
	}
	for id := range s.bodies {
		if known := &s.bodies[id]; known.round != 0 && known.round != s.round {
			*known = sentBody{}
			f.Gone = append(f.Gone, uint32(id))
		}
	}
	v.composeWater(f)
	f.lines = Lines(v.engine, v.config.Water, c.overlays, f.lines[:0])
	if s.frames%framesPerStatus == 0 {
		f.Status = v.status()
	}
	s.frames++
}

func (v *Viewer) composeBody(c *client, f *frame, b physics.Body) {
	const roundsPerLook = 64 // Nothing tells of a new Appearance, so each body's is checked now and then.
	s := &c.sent
	id := b.Entity().ID()
	if missing := int(id) + 1 - len(s.bodies); missing > 0 {
		s.bodies = append(s.bodies, make([]sentBody, missing)...)
	}
	known := &s.bodies[id]
	status := uint32(b.Kind())
	if b.Awake() {
		status |= awakeBit
	}
	if c.overlays&Islands != 0 {
		status |= b.Island().ID() << islandShift
	}
	checkAppearance := (id+s.round)%roundsPerLook == 0
	if known.revision != b.Revision() || checkAppearance && known.appearance != v.appearanceHash(b) {
		known.revision = b.Revision()
		known.appearance = v.appearanceHash(b)
		f.Bodies = append(f.Bodies, v.shapes(s, f, b))
	}
	p, q := b.Position(), b.Rotation()
	if known.round == 0 || p != known.position || q != known.rotation || status != known.status {
		known.position, known.rotation = p, q
		known.status = status
		f.poses = binary.LittleEndian.AppendUint32(f.poses, id)
		f.poses = appendFloats(f.poses, p[0], p[1], p[2], q.V[0], q.V[1], q.V[2], q.W)
		f.poses = binary.LittleEndian.AppendUint32(f.poses, status)
	}
	known.round = s.round
}

// appearance falls back on the body's colour.
func (v *Viewer) appearance(p physics.Part) (a components.Appearance) {
	for _, entity := range [...]ecs.Entity{p.Body().Entity(), p.Entity()} {
		if own := clinker.Get[components.Appearance](v.engine.World(), entity); own != nil {
			a.Hidden = a.Hidden || own.Hidden
			if own.Color.Set {
				a.Color = own.Color
			}
		}
	}
	return a
}

var seed = maphash.MakeSeed()

func (v *Viewer) appearanceHash(b physics.Body) (sum uint64) {
	for p := range b.Parts() {
		sum = sum*31 + maphash.Comparable(seed, v.appearance(p))
	}
	return sum
}

// shapes leaves out air and sensors, which would hide what is in them.
func (v *Viewer) shapes(s *sent, f *frame, b physics.Body) bodyShapes {
	world := v.engine.World()
	shapes := bodyShapes{ID: b.Entity().ID(), Parts: []partShape{}}
	for p := range b.Parts() {
		shape, shaped := p.Shape()
		look := v.appearance(p)
		collider := clinker.Get[components.Collider](world, p.Entity())
		sensor := collider != nil && collider.Sensor
		if !shaped || look.Hidden || sensor || clinker.Get[components.Compartment](world, p.Entity()) != nil {
			continue
		}
		part := partShape{
			ID:       p.Entity().ID(),
			Kind:     shape.Kind,
			Size:     shape.Size,
			Position: p.Position(),
			Rotation: p.Rotation().V.Vec4(p.Rotation().W),
			Color:    -1,
		}
		if look.Color.Set {
			part.Color = int(look.Color.Value & 0xffffff)
		}
		if g := v.engine.Geometry(shape); g != nil {
			if s.geometries[g] == 0 {
				s.geometries[g] = len(s.geometries) + 1
				f.Geometries = append(f.Geometries, &geometry{ID: s.geometries[g], source: g})
			}
			part.Geometry = s.geometries[g]
		}
		shapes.Parts = append(shapes.Parts, part)
	}
	return shapes
}

func (v *Viewer) composeWater(f *frame) {
	world := v.engine.World()
	id := ecs.ComponentID[components.Water](world)
	query := world.Query(ecs.All(id))
	for query.Next() {
		if w := (*components.Water)(query.Get(id)); finite(w) {
			f.Waters = append(f.Waters, *w)
		}
	}
	if v.config.Water == nil {
		return
	}
	for hull := range v.config.Water.HollowBodies() {
		if all := v.config.Water.Compartments(hull); len(all) > 0 {
			b := bilge{Body: hull.ID(), Min: all[0].Min, Max: all[0].Max, Wet: all[0].Water > 0, Level: all[0].Level}
			for _, c := range all[1:] {
				for axis := range 3 {
					b.Min[axis], b.Max[axis] = min(b.Min[axis], c.Min[axis]), max(b.Max[axis], c.Max[axis])
				}
			}
			f.Bilges = append(f.Bilges, b)
		}
	}
}

// finite reports whether JSON can hold a water.
func finite(w *components.Water) bool {
	sum := w.Level + w.Density + w.Current.Len() + w.Pool.Min.Len() + w.Pool.Max.Len() + w.Pool.Depth
	for _, wave := range &w.Waves {
		sum += wave.Amplitude + wave.Length + wave.Heading + wave.Phase
	}
	return math.Abs(sum) <= math.MaxFloat64
}

func (v *Viewer) status() *status {
	const mostProblems = 20
	s := &status{Stats: v.engine.Stats(), Inspector: v.inspect()}
	if len(s.Inspector) > 0 {
		s.Selected = v.selected.Part.ID()
	}
	for i, p := range v.engine.Problems() {
		if i == mostProblems {
			s.Problems = append(s.Problems, "and more")
			break
		}
		s.Problems = append(s.Problems, p.Error())
	}
	if v.config.Panel != nil {
		s.Panel = v.config.Panel()
		s.Panel.Readings = slices.Clone(s.Panel.Readings) // Another goroutine will read them.
		notFinite := func(y float64) bool { return math.IsNaN(y) || math.IsInf(y, 0) }
		s.Panel.Curve = slices.DeleteFunc(slices.Clone(s.Panel.Curve), notFinite)
	}
	return s
}

func (v *Viewer) inspect() []Reading {
	part, ok := v.engine.Part(v.selected.Part)
	if !ok {
		return nil
	}
	name := func(entity ecs.Entity) string {
		if a := clinker.Get[components.Appearance](v.engine.World(), entity); a != nil && a.Name != (components.Name{}) {
			return fmt.Sprintf("%v (entity %d)", a.Name, entity.ID())
		}
		return fmt.Sprintf("entity %d", entity.ID())
	}
	b := part.Body()
	force, _ := b.Load()
	return []Reading{
		{"part", name(part.Entity())},
		{"part's mass", fmt.Sprintf("%.4g kg", part.Mass())},
		{"body", name(b.Entity())},
		{"kind", [...]string{"dynamic", "kinematic", "static"}[b.Kind()]},
		{"mass", fmt.Sprintf("%.5g kg", b.Mass())},
		{"position", fmt.Sprintf("%.1f m", b.Position())},
		{"velocity", fmt.Sprintf("%.1f m/s", b.Velocity().Linear)},
		{"force", fmt.Sprintf("%.0f N", force)},
		{"sleep", b.WhyAwake().String()},
	}
}
