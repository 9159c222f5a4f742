// Package d3d12 is the Direct3D 12 back end, at feature level 11_0 and the lowest tiers of binding
// and of heaps. It runs the same bytecode as package d3d11, and is empty on systems other than Windows.
//
// Commands go straight into one command list. What an immediate context hides is worked out on the
// way: states in barrier_windows.go, descriptors in bind_windows.go, lifetimes in frame_windows.go.
// In debug mode verify_windows.go checks the outcome against Direct3D's rules.
package d3d12

//go:generate go run ../../shader/build mips.hlsl
