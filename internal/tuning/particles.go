package tuning

// AnchorReach is how far, in m, a particle may be from the point that its float32 position is relative to. That resolves
// 0.03 mm. Nearer anchors would leave more particles to the slow path of collisions.
const AnchorReach = 512
