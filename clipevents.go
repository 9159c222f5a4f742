package madang

// restartClip runs after an object's clip has been started or has jumped to another time.
func (o GameObject) restartClip() {}
