package solid

import "math"

// Vector is a place or a direction.
type Vector struct{ X, Y, Z float32 }

func (v Vector) plus(w Vector) Vector   { return Vector{v.X + w.X, v.Y + w.Y, v.Z + w.Z} }
func (v Vector) minus(w Vector) Vector  { return Vector{v.X - w.X, v.Y - w.Y, v.Z - w.Z} }
func (v Vector) times(k float32) Vector { return Vector{v.X * k, v.Y * k, v.Z * k} }
func (v Vector) dot(w Vector) float32   { return v.X*w.X + v.Y*w.Y + v.Z*w.Z }
func (v Vector) length() float32        { return sqrt(v.dot(v)) }
func (v Vector) unit() Vector           { return v.times(1 / (v.length() + trace)) }

func (v Vector) toward(w Vector, t float32) Vector { return v.plus(w.minus(v).times(t)) }

func (v Vector) cross(w Vector) Vector {
	return Vector{v.Y*w.Z - v.Z*w.Y, v.Z*w.X - v.X*w.Z, v.X*w.Y - v.Y*w.X}
}

// axes returns the vector by the number of each axis.
func (v Vector) axes() [3]float32 { return [3]float32{v.X, v.Y, v.Z} }

// trace is added to whatever is divided by.
const trace = 1e-12

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

func floor(x float32) int { return int(math.Floor(float64(x))) }

// clamp is quicker than min and max, which look out for NaN.
func clamp(x, low, high float32) float32 {
	if x < low {
		return low
	}
	if x > high {
		return high
	}
	return x
}

func abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

func lerp(from, to, t float32) float32 { return from + t*(to-from) }
