package contact

import (
	"cmp"
	"slices"
	"sort"

	"github.com/clinker-physics/clinker/internal/kernel"
)

// pairKeys orders pairs, of bodies or of parts.
type pairKeys struct{ b, a uint64 }

func (p *Pair) keys() pairKeys { return pairKeys{p.B.Key, p.A.Key} }

func (k pairKeys) before(l pairKeys) bool { return k.b < l.b || k.b == l.b && k.a < l.a }

func (k pairKeys) compare(l pairKeys) int {
	if k.b != l.b {
		return cmp.Compare(k.b, l.b)
	}
	return cmp.Compare(k.a, l.a)
}

type orderedEntry struct {
	entry
	keys  pairKeys
	first *kernel.Manifold
}

// orderedList keeps entries in order of keys, with vacant ones among them. A new entry moves only those up to the nearest
// vacancy, so one contact does not cost in proportion to the world. A vacancy keeps its place in the order.
type orderedList struct {
	entries, spare []orderedEntry
	count          int            // of those that are not vacant
	waiting        []orderedEntry // They found no vacancy near their place.
}

const (
	vacancySpacing = 16
	farthestShift  = 4 * vacancySpacing
)

// search returns the first place in a range whose keys are not before some others, or its end.
func (l *orderedList) search(from, end int, keys pairKeys) int {
	return from + sort.Search(end-from, func(i int) bool { return !l.entries[from+i].keys.before(keys) })
}

func (l *orderedList) find(keys pairKeys) int { return l.search(0, len(l.entries), keys) }

// gallop is find for a place that is likely to be soon after another.
func (l *orderedList) gallop(from int, keys pairKeys) int {
	end := from
	for step := 1; end < len(l.entries) && l.entries[end].keys.before(keys); step *= 2 {
		from, end = end+1, end+step
	}
	return l.search(from, min(end, len(l.entries)), keys)
}

func (l *orderedList) vacate(e *entry) {
	*e = entry{}
	l.count--
}

// insert takes effect by the next settle.
func (l *orderedList) insert(e *orderedEntry) {
	l.count++
	at := l.find(e.keys)
	for away := range farthestShift {
		if above := at + away; above < len(l.entries) && l.entries[above].pair == nil {
			copy(l.entries[at+1:], l.entries[at:above])
			l.entries[at] = *e
			return
		}
		if below := at - 1 - away; below >= 0 && l.entries[below].pair == nil {
			copy(l.entries[below:], l.entries[below+1:at])
			l.entries[at-1] = *e
			return
		}
	}
	l.waiting = append(l.waiting, *e)
}

// settle lays the list out anew if some entry is waiting, or too many are vacant.
func (l *orderedList) settle() {
	if len(l.waiting) == 0 && len(l.entries) <= l.count+l.count/2 {
		return
	}
	slices.SortFunc(l.waiting, func(e, f orderedEntry) int { return e.keys.compare(f.keys) })
	old, rest := l.entries, l.waiting
	l.entries = slices.Grow(l.spare[:0], l.count+l.count/(vacancySpacing-1))
	for i := range old {
		if e := &old[i]; e.pair != nil {
			for ; len(rest) > 0 && rest[0].keys.before(e.keys); rest = rest[1:] {
				l.append(&rest[0])
			}
			l.append(e)
		}
	}
	for i := range rest {
		l.append(&rest[i])
	}
	l.spare, l.waiting = old, l.waiting[:0]
}

func (l *orderedList) append(e *orderedEntry) {
	l.entries = append(l.entries, *e)
	if len(l.entries)%vacancySpacing == vacancySpacing-1 {
		l.entries = append(l.entries, orderedEntry{keys: e.keys})
	}
}
