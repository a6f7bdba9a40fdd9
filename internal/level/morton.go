package level

func (c *Cells) isFlat() bool { return c.Size[2] == 0 }

// Code returns the part that names a cell.
func (c *Cells) Code(cell Cell) Part {
	x, y, z := Part(cell[0]+CellRange), Part(cell[1]+CellRange), Part(cell[2]+CellRange)
	if c.isFlat() {
		return spreadByTwo(x) | spreadByTwo(y)<<1
	}
	return spreadByThree(x) | spreadByThree(y)<<1 | spreadByThree(z)<<2
}

// Cell undoes Code.
func (c *Cells) Cell(code Part) Cell {
	if c.isFlat() {
		return Cell{everySecond(code) - CellRange, everySecond(code>>1) - CellRange}
	}
	return Cell{everyThird(code) - CellRange, everyThird(code>>1) - CellRange, everyThird(code>>2) - CellRange}
}

func spreadByTwo(x Part) Part {
	x = (x | x<<16) & 0x0000ffff0000ffff
	x = (x | x<<8) & 0x00ff00ff00ff00ff
	x = (x | x<<4) & 0x0f0f0f0f0f0f0f0f
	x = (x | x<<2) & 0x3333333333333333
	return (x | x<<1) & 0x5555555555555555
}

func everySecond(x Part) int {
	x &= 0x5555555555555555
	x = (x | x>>1) & 0x3333333333333333
	x = (x | x>>2) & 0x0f0f0f0f0f0f0f0f
	x = (x | x>>4) & 0x00ff00ff00ff00ff
	x = (x | x>>8) & 0x0000ffff0000ffff
	return int((x | x>>16) & (2*CellRange - 1))
}

func spreadByThree(x Part) Part {
	x = (x | x<<32) & 0x001f00000000ffff
	x = (x | x<<16) & 0x001f0000ff0000ff
	x = (x | x<<8) & 0x100f00f00f00f00f
	x = (x | x<<4) & 0x10c30c30c30c30c3
	return (x | x<<2) & 0x1249249249249249
}

func everyThird(x Part) int {
	x &= 0x1249249249249249
	x = (x | x>>2) & 0x10c30c30c30c30c3
	x = (x | x>>4) & 0x100f00f00f00f00f
	x = (x | x>>8) & 0x001f0000ff0000ff
	x = (x | x>>16) & 0x001f00000000ffff
	return int((x | x>>32) & (2*CellRange - 1))
}
