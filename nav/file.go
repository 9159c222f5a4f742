package nav

import (
	"compress/gzip"
	"encoding/gob"
	"errors"
	"fmt"
	"io"

	"github.com/madang-engine/madang/nav/internal/ground"
)

// groundFormat heads a file, and changes whenever the same level would bake differently.
const groundFormat = "madang ground 1"

// mostGroundBytes bounds what a file may unpack to.
const mostGroundBytes = 1 << 30

type groundFile struct {
	Settings Settings
	Tiles    []ground.SavedTile
}

// WriteGround saves what has been baked, with its settings, for [World.ReadGround].
func (w *World) WriteGround(to io.Writer) error {
	if w.level.takeBackground(true); w.crowd().Ground == nil {
		return errors.New("there is no ground to save; call Bake first")
	}
	packed, _ := gzip.NewWriterLevel(to, gzip.BestSpeed) // which fails only for a bad level
	packed.Comment = groundFormat
	return errors.Join(gob.NewEncoder(packed).Encode(groundFile{w.level.settings, w.crowd().Ground.Save()}), packed.Close())
}

// ReadGround is [World.Bake] with the settings of a saved ground, and it needs the scene's colliders as
// Bake does. It takes the saved ground wherever they are as they were, and bakes only the rest.
// After an error nothing has changed.
func (w *World) ReadGround(from io.Reader) error {
	packed, err := gzip.NewReader(from)
	if err != nil || packed.Comment != groundFormat {
		return errors.Join(fmt.Errorf("it is not a file of the format %q; bake the ground again", groundFormat), err)
	}
	var file groundFile
	var known map[ground.Coord]*ground.Tile
	unpacked := io.LimitReader(packed, mostGroundBytes)
	if err = gob.NewDecoder(unpacked).Decode(&file); err == nil {
		_, err = io.Copy(io.Discard, unpacked) // to reach the checksum
	}
	if err == nil {
		known, err = ground.Restore(file.Tiles)
	}
	if err == nil {
		err = w.beginBake(file.Settings, known)
	}
	if err != nil {
		return fmt.Errorf("reading the ground: %w", err)
	}
	w.level.takeBackground(true)
	return nil
}
