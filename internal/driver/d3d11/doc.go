// Package d3d11 is the Direct3D 11 back end, at feature level 11_0. It calls COM through system
// calls, so it needs no cgo, and it is empty on systems other than Windows.
package d3d11
