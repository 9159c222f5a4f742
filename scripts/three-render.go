//go:build ignore

// Draws glTF's material test models with Madang and with three.js, under the same three lights and
// tone mapping, and fails unless they agree. It needs Chromium, and leaves each pair in the output folder.
// MODELS is a folder that holds the models listed below.
//
//	npm install --prefix /tmp/three three@0.188.0
//	go run scripts/three-render.go /tmp/three/node_modules/three MODELS /tmp/pairs
package main

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"io"
	"log"
	"math"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"time"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/vmath"
)

// The tolerance, in steps of an 8-bit channel, over the pixels that are not black in both pictures.
const (
	meanLimit    = 3    // of the mean difference
	outlier      = 24   // a pixel that differs by more
	outlierLimit = 0.02 // of their share
)

var models = []string{
	"NormalTangentMirrorTest.glb", "NegativeScaleTest.glb", "AlphaBlendModeTest.glb", "TextureSettingsTest.glb",
	"TextureTransformTest/TextureTransformTest.gltf", "VertexColorTest.glb", "MorphStressTest.glb",
	"Box With Spaces/Box With Spaces.gltf", "CesiumMan.glb", "Fox.glb", "Knight.glb",
}

//go:embed three-render.html
var page []byte

// shot is all that both renderers are told, in the engine's axes.
type shot struct {
	Model                  string
	Size                   int
	Eye, Target            vmath.Vec3
	FieldOfView, Near, Far float32
	Lamps                  []lamp

	ours image.Image
}

// lamp is a point light or, with no range, a directional one that shines from its position to the origin.
type lamp struct {
	Position         vmath.Vec3
	Intensity, Range float32
}

func main() {
	log.SetFlags(0)
	if len(os.Args) != 4 {
		log.Fatal("usage: go run scripts/three-render.go THREE_FOLDER MODELS_FOLDER OUTPUT_FOLDER")
	}
	if err := run(os.Args[1], os.Args[2], os.Args[3]); err != nil {
		log.Fatal(err)
	}
}

func run(three, folder, output string) error {
	if err := os.MkdirAll(output, 0o777); err != nil {
		return err
	}
	shots := make([]shot, len(models))
	for i, name := range models {
		shots[i] = shot{Model: name, Size: 1024}
		if err := shots[i].drawOurs(folder); err != nil {
			return err
		}
	}
	theirs, err := drawTheirs(three, folder, shots)
	if err != nil {
		return err
	}
	var failures []error
	fmt.Printf("%-30s %6s %9s\n", "model", "mean", "outliers")
	for i, s := range shots {
		name := path.Base(s.Model)
		mean, outliers := compare(s.ours, theirs[i])
		fmt.Printf("%-30s %6.2f %8.2f%%\n", name, mean, 100*outliers)
		if !(mean <= meanLimit && outliers <= outlierLimit) {
			failures = append(failures, fmt.Errorf("%s is outside the tolerance", name))
		}
		failures = append(failures, savePair(filepath.Join(output, name+".png"), s.ours, theirs[i]))
	}
	return errors.Join(failures...)
}

// drawOurs frames the model, which fills in the shot, and draws it.
func (s *shot) drawOurs(folder string) error {
	game, err := madang.Open(madang.Config{Headless: true, Width: s.Size, Height: s.Size}, func(scene *madang.Scene) error {
		model, err := scene.LoadModel(filepath.Join(folder, s.Model))
		if err != nil {
			return err
		}
		scene.New("model").Render(model)
		s.frame(model.Bounds())
		s.stage(scene)
		return nil
	})
	if err != nil {
		return err
	}
	defer game.Close()
	if err := game.Step(0); err != nil {
		return err
	}
	s.ours, err = game.Picture()
	return err
}

func (s *shot) frame(box vmath.Box) {
	radius := box.Size().Len() / 2
	s.Target, s.FieldOfView, s.Near, s.Far = box.Center(), 0.6, radius, 6*radius
	s.Eye = s.Target.Add(vmath.V3(-0.5, 0.6, 3).Scale(radius))
	s.Lamps = []lamp{
		{Position: vmath.V3(-1, 2, 2), Intensity: 0.8},
		{Position: vmath.V3(2, -1, 1), Intensity: 0.2},
		{Position: s.Target.Add(vmath.V3(1, 0.5, 1.5).Scale(radius)), Intensity: radius * radius, Range: 4 * radius},
	}
}

func (s *shot) stage(scene *madang.Scene) {
	environment, camera := scene.Environment(), scene.Camera()
	environment.Ambient, environment.Shadows, environment.AntiAliasing = 0, false, false
	camera.Clear, camera.FieldOfView, camera.Near, camera.Far, camera.Tolerance = madang.ClearToColor, s.FieldOfView, s.Near, s.Far, 0
	camera.LookAt(s.Eye, s.Target)
	scene.Sun().Object().SetActive(false)
	for _, l := range s.Lamps {
		light := scene.New("lamp").AddLight(madang.PointLight)
		light.Object().SetPosition(l.Position)
		if light.Intensity, light.Range = l.Intensity, l.Range; l.Range == 0 {
			light.Kind = madang.DirectionalLight
			light.Shine(l.Position.Neg())
		}
	}
}

// drawTheirs serves the page on the loopback address, which is all that the browser can reach.
func drawTheirs(three, folder string, shots []shot) (pictures []image.Image, err error) {
	posted := make(chan []byte, len(shots)+1)
	mux := http.NewServeMux()
	mux.Handle("/three/", http.StripPrefix("/three", http.FileServer(http.Dir(three))))
	mux.Handle("/models/", http.StripPrefix("/models", http.FileServer(http.Dir(folder))))
	mux.HandleFunc("/{$}", func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(page) })
	mux.HandleFunc("/shots", func(w http.ResponseWriter, _ *http.Request) { _ = json.NewEncoder(w).Encode(shots) })
	mux.HandleFunc("POST /picture", func(_ http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body) // what is cut short fails to decode
		posted <- body
	})
	server := httptest.NewServer(mux)
	defer server.Close()

	profile, err := os.MkdirTemp("", "chromium")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(profile)
	ctx, stop := context.WithTimeout(context.Background(), 5*time.Minute)
	defer stop()
	browser := exec.CommandContext(ctx, "chromium", "--headless", "--no-sandbox", "--user-data-dir="+profile,
		"--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-gpu-watchdog",
		"--no-proxy-server", "--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", server.URL)
	browser.Cancel = func() error { return browser.Process.Signal(os.Interrupt) }
	if err := browser.Start(); err != nil {
		return nil, err
	}
	ended := make(chan struct{})
	go func() { _ = browser.Wait(); close(ended) }()
	defer func() { stop(); <-ended }()

	for _, s := range shots {
		select {
		case body := <-posted:
			picture, err := png.Decode(bytes.NewReader(body))
			if err != nil {
				return nil, fmt.Errorf("three.js, on %s: %.200s", s.Model, body)
			}
			pictures = append(pictures, picture)
		case <-ended:
			return nil, fmt.Errorf("the browser ended before it drew %s: %v", s.Model, browser.ProcessState)
		}
	}
	return pictures, nil
}

func compare(ours, theirs image.Image) (mean, outliers float64) {
	var count float64
	for y := range ours.Bounds().Dy() {
		for x := range ours.Bounds().Dx() {
			a, b := channels(ours, x, y), channels(theirs, x, y)
			if a == b && a == [3]float64{} {
				continue
			}
			red, green, blue := math.Abs(a[0]-b[0]), math.Abs(a[1]-b[1]), math.Abs(a[2]-b[2])
			if count, mean = count+1, mean+(red+green+blue)/3; max(red, green, blue) > outlier {
				outliers++
			}
		}
	}
	return mean / count, outliers / count
}

func channels(picture image.Image, x, y int) [3]float64 {
	r, g, b, _ := picture.At(x, y).RGBA()
	return [3]float64{float64(r >> 8), float64(g >> 8), float64(b >> 8)}
}

// savePair puts Madang's picture on the left.
func savePair(name string, ours, theirs image.Image) error {
	half := ours.Bounds()
	pair := image.NewNRGBA(image.Rect(0, 0, 2*half.Dx(), half.Dy()))
	draw.Draw(pair, half, ours, image.Point{}, draw.Src)
	draw.Draw(pair, half.Add(image.Pt(half.Dx(), 0)), theirs, image.Point{}, draw.Src)
	var file bytes.Buffer
	if err := png.Encode(&file, pair); err != nil {
		return err
	}
	return os.WriteFile(name, file.Bytes(), 0o666)
}
