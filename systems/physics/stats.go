package physics

import "time"

// Stats describes the last tick.
type Stats struct {
	// Milliseconds, from the start of Fold to the end of Solve and for each stage between.
	TickMs       float64
	FoldMs       float64 // finding and reading edits
	ForcesMs     float64 // every system between Fold and Solve
	BroadPhaseMs float64
	ContactsMs   float64
	IslandsMs    float64 // finding, splitting and sleeping
	SolverMs     float64
	WriteBackMs  float64

	Bodies      int // of every kind
	AwakeBodies int
	Pairs       int // of bodies whose boxes overlap
	Contacts    int // manifolds that were solved
	Joints      int // that were solved
	Islands     int // awake
	// SplitGroups counts the groups that workers shared, and SerialShare is the part of
	// the split islands' constraints, from 0 to 1, that one worker had to solve alone.
	SplitGroups int
	SerialShare float64

	PartsFolded      int // parts that were new or had changed
	MassUpdates      int // bodies whose mass was summed
	CompoundRebuilds int // trees of parts that were built anew
	BroadPhaseMoves  int // bodies that left their box
}

// Stats describes the last tick.
func (e *Engine) Stats() Stats {
	ms := func(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }
	t, s, counts := &e.timing, &e.sim.Stats, e.sim.Count()
	return Stats{
		TickMs: ms(t.tick), FoldMs: ms(t.fold), ForcesMs: ms(t.forces), BroadPhaseMs: ms(s.BroadPhase),
		ContactsMs: ms(s.Contacts), IslandsMs: ms(s.Islands), SolverMs: ms(s.Solver), WriteBackMs: ms(t.writeBack),
		Bodies: counts.Bodies, AwakeBodies: counts.Awake, Pairs: counts.Pairs, Contacts: counts.Contacts, Joints: counts.Joints, Islands: counts.Islands,
		SplitGroups: counts.Groups, SerialShare: float64(counts.Serial) / float64(max(1, counts.Split)),
		PartsFolded: s.PartsFolded, MassUpdates: s.MassUpdates, CompoundRebuilds: s.CompoundRebuilds, BroadPhaseMoves: s.BroadMoves,
	}
}
