// Package life evolves Conway's Game of Life and its relatives.
//
// Read a rule with [ParseRule], make the first generation with a [Builder] or with package pattern,
// and give both to [NewUniverse]. [Universe.Advance] moves it on, and [Universe.Snapshot] returns
// the current cells, which never change afterwards and may be shared between goroutines.
// [Rule.Births], [Rule.Deaths] and [Ages] compare snapshots.
//
// x grows to the right and y downward. Generations, populations and coordinates can pass 64 bits,
// so they are big integers. The package never changes one that it is given, and callers must not
// change one that it returns.
package life
