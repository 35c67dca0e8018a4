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
	Substeps    int // of the island that took most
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
	s := e.attach().Sim
	tick := &e.ticker.timing
	plan, work := s.Plan.Count(), &s.Bodies.Work
	stats := Stats{
		TickMs: ms(tick.tick), FoldMs: ms(tick.fold), ForcesMs: ms(tick.forces), WriteBackMs: ms(tick.writeBack),
		BroadPhaseMs: ms(s.Timing.BroadPhase), ContactsMs: ms(s.Timing.Contacts),
		IslandsMs: ms(s.Timing.Islands), SolverMs: ms(s.Timing.Solver),

		Bodies: s.Bodies.Len(), Pairs: s.Contacts.Len(),
		Contacts: plan.Contacts, Joints: plan.Joints, Islands: plan.Islands, Substeps: plan.Substeps,
		SplitGroups: plan.Groups, SerialShare: float64(plan.Serial) / float64(max(1, plan.Split)),

		PartsFolded: work.PartsFolded, MassUpdates: work.MassUpdates,
		CompoundRebuilds: work.CompoundRebuilds, BroadPhaseMoves: work.BroadMoves,
	}
	for _, b := range s.Awake.Bodies() {
		if b.Awake {
			stats.AwakeBodies++
		}
	}
	return stats
}
