package format

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/clinker-physics/clinker/internal/format/version1"
	"github.com/clinker-physics/clinker/internal/wire"
)

// upgrade reads a payload of version 1. Most of its fields have the names that they have now.
func (s *Snapshot) upgrade(payload []byte) error {
	var old version1.Snapshot
	if err := version1.Read(payload, &old); err != nil {
		return err
	}
	if len(old.Motions) != len(old.Bodies) {
		return errors.New("its bodies and their motions differ in number")
	}
	byName := wire.Codec{} // A record of version 1 may be shared out among several sections.
	err := errors.Join(
		byName.Convert(&s.World, &old.World),
		byName.Convert(&s.Geometry, &old.Geometry),
		byName.Convert(&s.Bodies, &old.Bodies),
		byName.Convert(&s.Pairs, &old.Pairs),
		byName.Convert(&s.Pending, &old.Pending),
		byName.Convert(&s.Commands, &old.Commands),
		byName.Convert(&s.Caches.Contacts.Boxes, &old.Bodies),
		byName.Convert(&s.Caches.Contacts.Pairs, &old.Pairs),
		byName.Convert(&s.Caches.Joints, &old.Joints),
		s.upgradeMedia(&old),
		s.upgradeEntities(&old),
		s.upgradeEvents(&old),
	)
	if err != nil {
		return err
	}
	s.Pairs = slices.DeleteFunc(s.Pairs, func(p Pair) bool { return len(p.Contacts) == 0 })
	s.upgradeMotions(&old)
	for _, kept := range old.Kept {
		s.Kept = append(s.Kept, Kept{Name: kept.Name, Data: kept.Data, ByPosition: true})
	}
	return nil
}

func (s *Snapshot) upgradeMedia(old *version1.Snapshot) error {
	for _, b := range old.Bodies {
		if b.Medium == nil {
			continue
		}
		var medium MediumCache
		if err := strict.Convert(&medium, b.Medium); err != nil {
			return err
		}
		medium.Key = b.Key
		s.Caches.Media = append(s.Caches.Media, medium)
	}
	return nil
}

// upgradeEntities sorts each entity's components into their sections.
func (s *Snapshot) upgradeEntities(old *version1.Snapshot) error {
	kinds := slices.Collect(reflect.TypeFor[version1.Components]().Fields())
	lists := make([]reflect.Value, len(kinds))
	for i, kind := range kinds {
		record := reflect.StructOf([]reflect.StructField{{Name: "Key", Type: reflect.TypeFor[Key]()}, {Name: "Value", Type: kind.Type}})
		lists[i] = reflect.New(reflect.SliceOf(record)).Elem()
	}
	for _, entity := range old.Entities {
		s.Entities = append(s.Entities, entity.Key)
		if err := readComponents(&entity, lists); err != nil {
			return fmt.Errorf("the entity with key %d: %w", entity.Key, err)
		}
	}
	for i, kind := range kinds {
		section := reflect.ValueOf(&s.Components).Elem().FieldByName(kind.Name)
		if err := strict.Convert(section.Addr().Interface(), lists[i].Addr().Interface()); err != nil {
			return err
		}
	}
	parents, joints := s.Components.Parent, s.Components.Joint
	for _, entity := range old.Entities {
		if p := Take(&parents, entity.Key); p != nil {
			p.Entity = entity.Parent
		}
		if j := Take(&joints, entity.Key); j != nil {
			j.A, j.B = entity.JointA, entity.JointB
		}
	}
	return nil
}

// readComponents appends a record to the list of each kind that an entity has.
func readComponents(entity *version1.Entity, lists []reflect.Value) (err error) {
	if entity.Kinds>>len(lists) != 0 {
		return errors.New("it has an unknown component")
	}
	rest := []byte(entity.Components)
	for i, list := range lists {
		if entity.Kinds>>i&1 == 0 {
			continue
		}
		record := reflect.New(list.Type().Elem()).Elem()
		record.Field(0).SetUint(entity.Key)
		if rest, err = version1.ReadSome(rest, record.Field(1).Addr().Interface()); err != nil {
			return err
		}
		list.Set(reflect.Append(list, record))
	}
	if len(rest) > 0 {
		return errors.New("it goes on after its last component")
	}
	return nil
}

// Take walks a list of records in order of keys. It drops those up to a key, and returns that key's value or nil.
func Take[T any](records *[]Record[T], key Key) (value *T) {
	for len(*records) > 0 && (*records)[0].Key <= key {
		if (*records)[0].Key == key {
			value = &(*records)[0].Value
		}
		*records = (*records)[1:]
	}
	return value
}

// upgradeMotions puts each body's motion back into its components.
func (s *Snapshot) upgradeMotions(old *version1.Snapshot) {
	bodies, transforms, velocities := s.Components.Body, s.Components.Transform, s.Components.Velocity
	for i, motion := range old.Motions {
		key := old.Bodies[i].Key
		s.Bodies[i].Present = motion.Present
		if Take(&bodies, key) == nil {
			continue
		}
		if t := Take(&transforms, key); t != nil {
			t.Position, t.Rotation = motion.Position, quat(motion.Rotation)
		}
		if v := Take(&velocities, key); v != nil {
			v.Linear, v.Angular = motion.Linear, motion.Angular
		}
	}
}

// upgradeEvents gives the events and the commands their entities.
func (s *Snapshot) upgradeEvents(old *version1.Snapshot) error {
	events, names := &old.Events, old.Names
	pairs := len(events.Contacts) + len(events.Hits) + len(events.Sensors)
	if len(names) != 4*pairs+len(events.Woke)+len(events.Slept)+len(events.Broken)+len(old.Commands) {
		return errors.New("its events name too many or too few entities")
	}
	add := func(event Event, entities int) {
		copy(event.Entities[:], names[:entities])
		names = names[entities:]
		s.Events = append(s.Events, event)
	}
	for _, begin := range events.Contacts {
		add(Event{Kind: ContactEvent, Begin: begin}, 4)
	}
	for _, hit := range events.Hits {
		add(Event{Kind: HitEvent, Point: hit.Point, Normal: hit.Normal, Speed: hit.Speed, Impulse: hit.Impulse}, 4)
	}
	for _, enter := range events.Sensors {
		add(Event{Kind: SensorEvent, Begin: enter}, 4)
	}
	for range events.Woke {
		add(Event{Kind: WokeEvent}, 1)
	}
	for range events.Slept {
		add(Event{Kind: SleptEvent}, 1)
	}
	for range events.Broken {
		add(Event{Kind: BrokenEvent}, 1)
	}
	for i := range s.Commands {
		s.Commands[i].Entity = names[i]
	}
	return nil
}
