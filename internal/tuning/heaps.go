package tuning

// Bodies that are born in one place.
const (
	// HeapDepth is how many other shapes must hold the middle of a new one for that to be buried. In a sound scene none
	// does. Below it every pair collides, which parts them soonest, at about as many contacts a shape as a heap has.
	HeapDepth = 16
	// HeapRemnant frees a buried shape once the free shapes that hold its middle, and the buried ones near it, are fewer.
	// Burial saves little there, and compounds that have hooked into each other would otherwise stay buried for good.
	HeapRemnant = 6
)
