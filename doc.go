// Package madang is a 3D game engine: GameObjects and components in a hierarchy, seen by layered
// cameras, shaded in HLSL, with crowds of animated characters that cost the CPU nothing.
//
// A program calls [Run] with a function that fills a [Scene]. Space is left-handed with +Y up and
// +Z forward, in metres, seconds and radians. A scene and all that is in it belong to one goroutine;
// [Scene.Parallel] is the way to use the other cores.
//
// Bad data and missing devices return errors. A programmer's misuse panics with the rule it broke.
package madang
