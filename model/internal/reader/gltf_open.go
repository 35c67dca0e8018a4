package reader

import (
	"errors"
	"fmt"
	"slices"

	"github.com/qmuntal/gltf"
)

// accessors opens each accessor of a document once.
type accessors struct {
	buffers
	opened   map[int]*accessor
	replaced int // elements, in all sparse accessors so far
}

// open returns an accessor whose elements are of one of the given types.
func (s *accessors) open(index int, types ...gltf.AccessorType) (*accessor, error) {
	stated, err := item(s.document.Accessors, index, "accessor")
	if err != nil {
		return nil, err
	}
	if !slices.Contains(types, stated.Type) {
		return nil, fmt.Errorf("accessor %d: its type is %v where %v is needed", index, stated.Type, types[0])
	}
	if s.opened[index] != nil {
		return s.opened[index], nil
	}
	a, err := s.check(stated)
	if err != nil {
		return nil, within("accessor", index, "", err)
	}
	a.index = index
	s.opened[index] = a
	return a, nil
}

// openPerVertex opens an accessor that must have an element for each of some positions.
func (s *accessors) openPerVertex(positions *accessor, index int, types ...gltf.AccessorType) (*accessor, error) {
	a, err := s.open(index, types...)
	if err != nil {
		return nil, err
	}
	if a.count < positions.count {
		return nil, fmt.Errorf("accessor %d: it has %d elements for %d vertices", index, a.count, positions.count)
	}
	return a, nil
}

func (s *accessors) check(stated *gltf.Accessor) (*accessor, error) {
	if stated.Count < 0 {
		return nil, fmt.Errorf("its count is %d", stated.Count)
	}
	a := &accessor{
		count:      stated.Count,
		component:  stated.ComponentType,
		size:       stated.ComponentType.ByteSize(),
		width:      stated.Type.Components(),
		normalized: stated.Normalized,
	}
	if stated.BufferView != nil {
		err := s.locate(a, *stated.BufferView, stated.ByteOffset)
		if err != nil {
			return nil, err
		}
	}
	if stated.Sparse != nil {
		err := s.replace(a, stated.Sparse)
		if err != nil {
			return nil, fmt.Errorf("sparse: %w", err)
		}
	}
	return a, nil
}

// locate gives an accessor its bytes and stride, if all of its elements lie within the buffer view.
func (s *accessors) locate(a *accessor, view, offset int) error {
	data, stride, err := s.view(view)
	if err != nil {
		return err
	}
	element := a.width * a.size
	if stride == 0 {
		stride = element
	}
	if stride < element {
		return fmt.Errorf("buffer view %d has a stride of %d bytes, but an element has %d", view, stride, element)
	}
	room := 0
	if offset >= 0 && offset <= len(data)-element {
		room = 1 + (len(data)-element-offset)/stride
		a.data = data[offset:]
	}
	if a.count > room {
		return fmt.Errorf("it has %d elements from byte %d, but buffer view %d has room for %d", a.count, offset, view, room)
	}
	a.stride = stride
	return nil
}

// replace gives a sparse accessor the elements that differ.
func (s *accessors) replace(a *accessor, sparse *gltf.Sparse) error {
	if sparse.Count > maxVertices-s.replaced {
		return fmt.Errorf("the model has more than %d sparse elements, which is the most; simplify or split it", maxVertices)
	}
	indices, err := s.check(&gltf.Accessor{
		BufferView:    &sparse.Indices.BufferView,
		ByteOffset:    sparse.Indices.ByteOffset,
		ComponentType: sparse.Indices.ComponentType,
		Type:          gltf.AccessorScalar,
		Count:         sparse.Count,
	})
	if err != nil {
		return err
	}
	values := *a
	values.count = sparse.Count
	err = s.locate(&values, sparse.Values.BufferView, sparse.Values.ByteOffset)
	if err != nil {
		return err
	}

	s.replaced += sparse.Count
	a.replacements = &values
	a.replaced = make([]int, sparse.Count)
	for i := range a.replaced {
		a.replaced[i], err = indices.indexAt(i, 0, a.count, "elements")
		if err != nil {
			return err
		}
	}
	if !slices.IsSorted(a.replaced) {
		return errors.New("its indices do not rise")
	}
	return nil
}
