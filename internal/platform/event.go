package platform

// Event is one thing that happened to a window or its devices.
type Event struct{}
