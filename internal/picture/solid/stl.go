package solid

import (
	"bufio"
	"encoding/binary"
	"io"
	"iter"
	"math"

	"github.com/lifereel/lifereel/internal/mistake"
)

// Print is the size of a model as an object, in millimetres.
type Print struct {
	Cell float64
	Base float64 // the thickness of the plate that it stands on, which is above 0
}

// maxTriangles keeps a file under 400 MB.
const maxTriangles = 8_000_000

// triangle faces the way of the cross product of its first two sides.
type triangle [3]Vector

// WriteSTL writes a model and its base as a binary mesh, with z up, from the origin. It is closed and in one piece,
// has no hollows, and two triangles meet at each edge.
func WriteSTL(w io.Writer, m *Model, size Print) error {
	base := float32(size.Base / size.Cell)
	mesh, err := meshOf(m, base)
	if err != nil {
		return err
	}
	count := 0
	corner := Vector{math.MaxFloat32, -math.MaxFloat32, math.MaxFloat32}
	for t := range mesh {
		count++
		if count > maxTriangles {
			return tooLargeToPrint()
		}
		for _, p := range t {
			corner = Vector{min(corner.X, p.X), max(corner.Y, p.Y), min(corner.Z, p.Z)}
		}
	}
	out := bufio.NewWriter(w) // it keeps the first error, for Flush
	var header [80]byte
	copy(header[:], "lifereel model, in millimetres") // one that starts with "solid" would be taken for text
	_, _ = out.Write(binary.LittleEndian.AppendUint32(header[:], uint32(count)))
	// The world's y runs down the page, and a printer's away from its user.
	placed := func(p Vector) Vector {
		return Vector{p.X - corner.X, corner.Y - p.Y, p.Z - corner.Z}.times(float32(size.Cell))
	}
	for t := range mesh {
		_, _ = out.Write(appendFacet(out.AvailableBuffer(), triangle{placed(t[0]), placed(t[2]), placed(t[1])}))
	}
	return out.Flush()
}

func tooLargeToPrint() error {
	return mistake.New("the solid is too large for a mesh",
		"stack fewer generations, choose fewer cells with camera.region, or use shape: square, which needs least")
}

func appendFacet(facet []byte, t triangle) []byte {
	normal := t[1].minus(t[0]).cross(t[2].minus(t[0])).unit()
	for _, v := range [4]Vector{normal, t[0], t[1], t[2]} {
		for _, x := range v.axes() {
			facet = binary.LittleEndian.AppendUint32(facet, math.Float32bits(x))
		}
	}
	return append(facet, 0, 0)
}

func meshOf(m *Model, base float32) (iter.Seq[triangle], error) {
	if m.Shape != Cubes {
		return roundMesh(m, base)
	}
	v, err := voxelsOf(m)
	if err != nil {
		return nil, err
	}
	v.fillHollows()
	return v.mesh(base), nil
}
