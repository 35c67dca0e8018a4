package format

import (
	"errors"
	"fmt"

	"github.com/clinker-physics/clinker/internal/format/version1"
	"github.com/clinker-physics/clinker/internal/wire"
)

// Kept is the state that a system keeps in a snapshot.
type Kept struct {
	Name string
	Data string
	// ByPosition says that it comes from version 1, and can be read only with the layout that it had then.
	ByPosition bool
}

// NewKept stores the value that state points to.
func NewKept(name string, state any) Kept {
	return Kept{Name: name, Data: string(strict.Marshal(state))}
}

// ReadOwn fills one of this package's types.
func (k *Kept) ReadOwn(state any) error {
	if k.ByPosition {
		return readOwnVersion1(k.Data, state)
	}
	if err := strict.Unmarshal([]byte(k.Data), state); err != nil {
		return blame(err)
	}
	return nil
}

// readOwnVersion1 goes by the type that is asked for, since a game without one of Clinker's systems may have
// used its name.
func readOwnVersion1(data string, state any) error {
	var old any = new(version1.Characters)
	if _, ok := state.(*Buoyancy); ok {
		old = new(version1.Buoyancy)
	}
	if version1.Read([]byte(data), old) != nil || strict.Convert(state, old) != nil {
		return fmt.Errorf("%w: it does not have the layout of version 1", ErrDamaged)
	}
	return nil
}

// Read fills a game's type, which may have lost fields since.
func (k *Kept) Read(state any) error {
	if k.ByPosition {
		if err := version1.Read([]byte(k.Data), state); err != nil {
			return fmt.Errorf("%w: %w; if its type has changed since version 1, give physics.Upgrade the old one", ErrDamaged, err)
		}
		return nil
	}
	switch err := (wire.Codec{}).Unmarshal([]byte(k.Data), state); {
	case errors.Is(err, wire.ErrMismatch):
		return fmt.Errorf("%w; keep the new type under a new name, and give physics.Upgrade the old one", err)
	case err != nil:
		return blame(err)
	}
	return nil
}
