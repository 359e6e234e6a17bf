package solid

import (
	"bytes"
	"encoding/binary"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/lifereel/lifereel/internal/lifetest"
)

func printed(t *testing.T, m *Model, size Print) (file []byte, triangles []triangle) {
	var out bytes.Buffer
	if err := WriteSTL(&out, m, size); err != nil {
		t.Fatal(err)
	}
	file = out.Bytes()
	facets := make([]struct {
		Normal  Vector
		Corners triangle
		_       uint16
	}, binary.LittleEndian.Uint32(file[80:]))
	if used, err := binary.Decode(file[84:], binary.LittleEndian, facets); err != nil || used != len(file)-84 {
		t.Fatal("the count of triangles is wrong", err)
	}
	for _, facet := range facets {
		triangles = append(triangles, facet.Corners)
	}
	return file, triangles
}

// awkwardModels have cells that float, that touch only at corners, and that enclose hollows.
func awkwardModels() (models []*Model) {
	for _, shape := range []Shape{Cubes, Balls, Body} {
		terrain := randomModel(shape, 6, 0.5)
		terrain.Layers, terrain.Thickness = terrain.Layers[:1], 0
		for i := range terrain.Layers[0] {
			terrain.Layers[0][i].Height = float32(1 + i%6)
		}
		models = append(models, randomModel(shape, 7, 0.04), randomModel(shape, 6, 0.8), randomModel(shape, 2, 0),
			terrain)
	}
	return models
}

func TestAMeshIsClosedAndInOnePiece(t *testing.T) {
	for i, m := range awkwardModels() {
		_, triangles := printed(t, m, Print{Cell: 3, Base: []float64{2, 0.2, 7}[i%3]})
		sides := map[[2]Vector]int{}
		for number, corners := range triangles {
			for c := range corners {
				side := [2]Vector{corners[c], corners[(c+1)%3]}
				if _, twice := sides[side]; twice {
					t.Fatalf("model %d: the side %v is used twice the same way", i, side)
				}
				sides[side] = number
			}
		}
		reached := map[int]bool{0: true}
		for front := []int{0}; len(front) > 0; front = front[1:] {
			for c, corner := range triangles[front[0]] {
				other, closed := sides[[2]Vector{triangles[front[0]][(c+1)%3], corner}]
				if !closed {
					t.Fatalf("model %d is open at %v", i, corner)
				}
				if !reached[other] {
					reached[other] = true
					front = append(front, other)
				}
			}
		}
		if len(reached) != len(triangles) {
			t.Errorf("model %d: %d of %d triangles are in the first piece", i, len(reached), len(triangles))
		}
	}
}

func TestAdmeshFindsNothingToMend(t *testing.T) {
	lifetest.NeedTool(t, "admesh")
	faults := regexp.MustCompile(
		`(disconnected facets|Degenerate facets|Facets reversed|Backwards edges|Normals fixed) *: *[1-9]`)
	for i, m := range awkwardModels() {
		file, _ := printed(t, m, Print{Cell: 3, Base: 2})
		path := filepath.Join(t.TempDir(), "model.stl")
		lifetest.Must(0, os.WriteFile(path, file, 0o666))
		report := lifetest.Tool(t, "admesh", path)
		if faults.MatchString(report) || !regexp.MustCompile(`Number of parts *: *1 `).MatchString(report) {
			t.Errorf("model %d:\n%s", i, report)
		}
	}
}

func TestAModelIsInMillimetresAndNotMirrored(t *testing.T) {
	// One cube at the top left, as a picture has it, and a flat one at the bottom right.
	m := &Model{Size: Vector{4, 4, 2}, Layers: [][]Block{{{0, 0, 0, 2, 1, red}, {3, 3, 0, 0.5, 1, red}}}}
	_, triangles := printed(t, m, Print{Cell: 10, Base: 3})
	var highest Vector
	var volume float32
	for _, corners := range triangles {
		volume += corners[0].dot(corners[1].cross(corners[2])) / 6
		if corners[0].Z > highest.Z {
			highest = corners[0]
		}
	}
	const want = 63*63*3 + 13*13*(20+5)
	atBackLeft := highest.X < 25 && highest.Y > 38
	if math.Abs(float64(highest.Z)-23) > 0.01 || !atBackLeft || math.Abs(float64(volume)-want) > 1 {
		t.Errorf("the top is at %v, and the volume is %v, want %v", highest, volume, want)
	}
}
