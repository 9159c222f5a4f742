// Package outside holds only tests. Each builds a part of an engine from the public API alone, as a
// game would have to, and so shows that the engine's own parts need no private door.
package outside
