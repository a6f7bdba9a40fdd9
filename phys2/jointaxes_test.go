package phys2

// These have counterparts in three dimensions, which need axes.
var (
	addHinge = (*World).AddHinge
	addWheel = (*World).AddWheel
	addPin   = (*World).AddHinge
)
