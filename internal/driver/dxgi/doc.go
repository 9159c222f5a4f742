// Package dxgi is what the Direct3D 11 and 12 back ends share: COM through system calls, errors, the
// debug layer's messages, adapters, the swap chain, and the formats and states that both versions
// number alike. It is empty on systems other than Windows.
package dxgi
