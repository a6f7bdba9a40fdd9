package stage

import (
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/scene/internal/doc"
)

func uniform(x float64) geom3.Vec   { return geom3.V(x, x, x) }
func cellAt(v geom3.Vec) geom3.Cell { return geom3.Cell{X: int(v.X), Y: int(v.Y), Z: int(v.Z)} }

// inPicture lays a picture flat, as a map.
func inPicture(column, row, _ int) geom3.Vec { return geom3.V(float64(column), 0, float64(row)) }

func isLevel(g geom3.Geometry) bool {
	switch g.(type) {
	case *geom3.Mesh, *geom3.HeightField, *geom3.Grid:
		return true
	}
	return false
}

func readScale(v doc.Value) geom3.Vec {
	if !v.Given() {
		return uniform(1)
	}
	return readVecOrNumber(v, func(v doc.Value) float64 {
		if v.Number() == 0 {
			v.Failf("must not be zero")
		}
		return readLength(v)
	})
}

func readScaled(list doc.Value, scale geom3.Vec) []geom3.Vec {
	points := readPoints(list)
	for i := range points {
		points[i] = points[i].Mul(scale)
	}
	return points
}

// readFile reads the geometry of a mesh file, which takes the place of some keys.
func readFile(o *doc.Object, hull bool, instead ...string) geom3.Geometry {
	file, scale := o.Get("file"), readScale(o.Get("scale"))
	for _, key := range instead {
		o.Get(key).Failf(`cannot be given together with "file"`)
	}
	if file.Text() == "" {
		file.Want("the name of an OBJ, STL or glTF file")
	}
	if o.Failed() {
		return nil
	}
	made, err := o.Meshes().Geometry(file.Text(), scale, hull)
	return checked(file, made, err)
}

func readHull(o *doc.Object) geom3.Geometry {
	if o.Get("file").Given() {
		return readFile(o, true, "points")
	}
	points := o.Need("points")
	hull, err := geom3.NewHull(readScaled(points, readScale(o.Get("scale"))))
	return checked(points, hull, err)
}

func readMesh(o *doc.Object) geom3.Geometry {
	return numbered(o, readTriangles(o), (*geom3.Mesh).WithMaterials)
}

func readTriangles(o *doc.Object) geom3.Geometry {
	if o.Get("file").Given() {
		return readFile(o, false, "vertices", "triangles")
	}
	vertices, list := readScaled(o.Need("vertices"), readScale(o.Get("scale"))), o.Need("triangles")
	if len(vertices) == 0 {
		o.Get("vertices").Want("a list of at least 3 points")
		return nil
	}
	triangles := make([][3]int, list.Len())
	for i, item := range list.Items() {
		var corners [3]float64
		item.Fill(corners[:], func(v doc.Value) float64 { return float64(v.Int(0, len(vertices)-1)) })
		triangles[i] = [3]int{int(corners[0]), int(corners[1]), int(corners[2])}
	}
	mesh, err := geom3.NewMesh(vertices, triangles)
	return checked(list, mesh, err)
}

func readHeightField(o *doc.Object) geom3.Geometry {
	rows, cell := o.Need("heights"), readTerrainCell(o.Need("cell"))
	heights := make([][]float64, rows.Len())
	for z, row := range rows.Items() {
		heights[z] = make([]float64, row.Len())
		if row.IsList() && len(heights[z]) != len(heights[0]) {
			row.Failf("must have %d heights like the first row, got %d", len(heights[0]), row.Len())
		}
		for x, item := range row.Items() {
			heights[z][x] = readLength(item) * cell.Y
		}
	}
	holes := readHoles(o.Get("holes"), heights)
	if !o.Get("cell").Given() {
		return nil
	}
	field, err := geom3.NewHeightField(heights, cell.X, cell.Z)
	if err == nil {
		field, err = field.WithHoles(holes)
	}
	return numbered(o, checked(rows, field, err), (*geom3.HeightField).WithMaterials)
}

// readHoles reads the column and the row of each.
func readHoles(list doc.Value, heights [][]float64) (holes []geom3.Cell) {
	for _, item := range list.Items() {
		var at [2]float64
		item.Fill(at[:], func(v doc.Value) float64 { return float64(v.Int(0, math.MaxInt32)) })
		hole := geom3.Cell{X: int(at[0]), Z: int(at[1])}
		if hole.Z >= len(heights)-1 || hole.X >= len(heights[0])-1 {
			item.Failf("there is no cell in column %d and row %d", hole.X, hole.Z)
		}
		holes = append(holes, hole)
	}
	return holes
}

// readTerrainCell reads one number for a square cell, [x, z], or [x, y, z] in which y multiplies the heights.
func readTerrainCell(v doc.Value) geom3.Vec {
	switch {
	case !v.IsList():
		side := readCellSize(v)
		return geom3.V(side, 1, side)
	case v.Len() == 2:
		var sides [2]float64
		v.Fill(sides[:], readCellSize)
		return geom3.V(sides[0], 1, sides[1])
	}
	return readVecOf(v, readCellSize)
}
