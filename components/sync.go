package components

// ManualSync is a game's promise to name an entity to the engine's Changed whenever it spawns, edits or removes
// it, which the engine's own Spawn, Set and Remove do themselves. No tick then searches the entity for edits, so
// a level or a boat's planks cost nothing while they stay as they are.
//
// It covers one entity, and not those below. Adding it and taking it off need no naming, nor does an edit of
// an awake body's own entity. It changes no result.
type ManualSync struct{}
