//go:build ignore

// Draws frame time against count, from the JSON lines of madang bench crowd and its peers. Each value
// of "peer" is a line.
//
//	go run scripts/crowd-chart.go <lines.jsonl >docs/crowd.svg
package main

import (
	"encoding/json"
	"fmt"
	"html"
	"log"
	"math"
	"os"
	"slices"
)

type run struct {
	Peer, Device, Model, View string
	Count                     float64
	Median                    float64 `json:"ms_median"`
}

// Both axes are logarithmic: 100 to a million characters, and 0.1 ms to 10 s.
func x(count float64) float64 { return 70 + 125*math.Log10(count/100) }
func y(ms float64) float64    { return 350 - 60*math.Log10(ms/0.1) }

func text(x, y float64, anchor, color, words string) {
	fmt.Printf(`<text x="%.0f" y="%.0f" text-anchor="%s" fill="%s">%s</text>`+"\n", x, y, anchor, color, html.EscapeString(words))
}

func main() {
	var peers []string
	var last run
	lines := map[string][]run{}
	for input := json.NewDecoder(os.Stdin); input.More(); {
		if err := input.Decode(&last); err != nil {
			log.Fatal(err)
		}
		if !slices.Contains(peers, last.Peer) {
			peers = append(peers, last.Peer)
		}
		lines[last.Peer] = append(lines[last.Peer], last)
	}

	fmt.Println(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 720 400" font-family="sans-serif" font-size="13">`)
	fmt.Println(`<rect width="720" height="400" fill="white"/>`)
	text(70, 28, "start", "black", fmt.Sprintf("Median frame time: %s, %s view, %s", last.Model, last.View, lines[peers[0]][0].Device))
	for i, label := range []string{"100", "1,000", "10,000", "100,000", "1,000,000"} {
		at := x(math.Pow10(i + 2))
		fmt.Printf(`<path d="M%.0f 50V350" stroke="#ddd"/>`+"\n", at)
		text(at, 370, "middle", "black", label)
	}
	text(320, 390, "middle", "black", "characters")
	for i, label := range []string{"0.1 ms", "1 ms", "10 ms", "100 ms", "1 s", "10 s"} {
		at := y(math.Pow10(i - 1))
		fmt.Printf(`<path d="M70 %.0fH570" stroke="#ddd"/>`+"\n", at)
		text(62, at+4, "end", "black", label)
	}
	fmt.Printf(`<path d="M70 %.0fH570" stroke="#777" stroke-dasharray="4"/>`+"\n", y(1000.0/60))
	text(76, y(1000.0/60)-5, "start", "#777", "60 frames a second")

	colors := []string{"#c8322f", "#d98a00", "#7b4fa3", "#1f5fae", "#1f8a70"}
	var above float64
	for i, peer := range peers {
		color, points := colors[i%len(colors)], ""
		for _, last = range lines[peer] {
			points += fmt.Sprintf("%.0f,%.0f ", x(last.Count), y(last.Median))
			fmt.Printf(`<circle cx="%.0f" cy="%.0f" r="3" fill="%s"/>`+"\n", x(last.Count), y(last.Median), color)
		}
		fmt.Printf(`<polyline points="%s" fill="none" stroke="%s" stroke-width="2"/>`+"\n", points, color)
		label := y(last.Median) + 4
		if math.Abs(label-above) < 15 { // lines that end together
			label = above - 15
		}
		text(x(last.Count)+8, label, "start", color, peer)
		above = label
	}
	fmt.Println("</svg>")
}
