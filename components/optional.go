package components

// Optional is a setting whose default is not zero. Left unset it means the default;
// [Some] gives it any value, zero included.
type Optional[T any] struct {
	Value T
	Set   bool
}

// Some returns a setting with the given value.
func Some[T any](value T) Optional[T] { return Optional[T]{value, true} }

// Or returns the value if it is set, and otherwise fallback.
func (o Optional[T]) Or(fallback T) T {
	if o.Set {
		return o.Value
	}
	return fallback
}
