//carom:derive

package stage

import (
	"fmt"
	"strings"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/scene/internal/doc"
)

// The range of a cell's size, in m; the engine's limits.
const minCellSize, maxCellSize = 1e-6, 1e6

func readGrid(o *doc.Object) geom3.Geometry {
	size := readVecOrNumber(o.Need("cell"), readCellSize)
	rows := o.Get("rows")
	list := o.Get("cells")
	if !rows.Given() {
		o.Need("cells")
	}
	cells, numbers := readRows(rows, readCell(o.Get("origin")))
	list.Spend(doc.Cells, list.Len())
	for _, item := range list.Items() {
		cells = append(cells, cellAt(readCell(item)))
	}
	grid, err := geom3.NewGrid(size, cells)
	if checked(o.Get("cell"), grid, err) == nil {
		return nil
	}
	given := o.Get("partMaterials")
	if given.Given() && given.Len() != list.Len() {
		given.Want(fmt.Sprintf(`a list with a number for each of the %d "cells"`, list.Len()))
		return nil
	}
	numbers = append(numbers, readNumbers(given)...)
	grid, err = grid.WithMaterials(cells[:len(numbers)], numbers)
	return checked(given, grid, err)
}

func readCell(v doc.Value) geom3.Vec {
	return readVecOf(v, func(v doc.Value) float64 { return float64(v.Int(-geom3.CellRange, geom3.CellRange-1)) })
}

func readCellSize(v doc.Value) float64 {
	if v.Number() <= 0 {
		v.Want("positive")
	}
	return v.Between(minCellSize, maxCellSize)
}

// readRows reads a picture of one layer of cells, a string for each row, and the number of each one's material.
func readRows(rows doc.Value, origin geom3.Vec) (cells []geom3.Cell, numbers []uint8) {
	for _, item := range rows.Items() {
		item.Spend(doc.Cells, len(item.Text())-strings.Count(item.Text(), ".")-strings.Count(item.Text(), " "))
	}
	for row, item := range rows.Items() {
		text := item.Text()
		switch {
		case strings.Trim(text, "#. 0123456789") != "":
			item.Failf(`must hold only "#" for a solid cell, a digit for one of that material, and "." or a space for an empty one`)
		case max(len(text), rows.Len()) > geom3.CellRange:
			item.Failf("the rows are larger than the limit of %d cells along an axis", geom3.CellRange)
		default:
			for column := range len(text) {
				if text[column] != '.' && text[column] != ' ' {
					cells = append(cells, cellAt(origin.Add(inPicture(column, row, rows.Len()))))
					numbers = append(numbers, max(text[column], '0')-'0') // "#" comes before the digits
				}
			}
		}
	}
	return cells, numbers
}

// readVecOrNumber reads a vector, or one number for all of its components.
func readVecOrNumber(v doc.Value, read func(doc.Value) float64) geom3.Vec {
	if v.IsList() {
		return readVecOf(v, read)
	}
	return uniform(read(v))
}

// checked returns what a constructor made, or else reports its error at a value and returns nil.
func checked(at doc.Value, made geom3.Geometry, err error) geom3.Geometry {
	if err != nil {
		at.Failf("%v", err)
		return nil
	}
	return made
}
