package render

import (
	"os"
	"strconv"
)

func tuning(name string, otherwise float32) float32 {
	if v, err := strconv.ParseFloat(os.Getenv("TUNE_"+name), 32); err == nil {
		return float32(v)
	}
	return otherwise
}

var occlusionWorth = tuning("OCC", 4)
var roundSizes = []float32{tuning("R1", 32), 0}
var roundSizes3 = []float32{tuning("R1", 32), tuning("R2", 0), 0}
