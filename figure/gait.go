package figure

import "github.com/madang-engine/madang/motion"

// Gait returns a graph with the one blend "Gait", which stands, walks or runs by the parameter "speed", in metres a second.
func Gait() motion.Graph {
	points := []motion.Point{{Clip: "Idle"}, {Clip: "Walk", X: WalkSpeed}, {Clip: "Run", X: RunSpeed}}
	return motion.Graph{Parameters: []string{"speed"}, Blends: []motion.Blend{{Name: "Gait", X: "speed", Points: points}}}
}
