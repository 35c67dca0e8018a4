package viewer

import (
	"image"
	"testing"

	c "github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/systems/physics"
)

func TestEditedFieldIsSentInPlaceOfTheOld(t *testing.T) {
	r := newRig(t)
	field, err := physics.NewHeightField(make([]float32, 9), 3, 1)
	if err != nil {
		t.Fatal(err)
	}
	ground := r.Engine.AddGeometry(field)
	r.Spawn(ground, c.Collider{})
	socket := r.dial()
	before, _ := r.next(socket)

	field, err = field.EditHeights(image.Rect(0, 0, 1, 1), func(int, int, float32) float32 { return 2 })
	if err != nil {
		t.Fatal(err)
	}
	r.Engine.ReplaceHeightField(ground, field)
	after, _ := r.next(socket)
	if len(before.Geometries) != 1 || len(after.Geometries) != 1 || after.Geometries[0].ID != before.Geometries[0].ID {
		t.Errorf("the geometry was %+v and then %+v, want one under the same ID", before.Geometries, after.Geometries)
	}
}
