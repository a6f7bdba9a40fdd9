package wire

// Stages has a time for each stage of a step, in seconds, in the order of the engine's StageTimes.
type Stages [7]Number

// Profile says where the latest steps spent their time.
type Profile struct {
	Mean Stages `json:"mean"`
	// Slowest is that of the latest Seen steps.
	Slowest Sample `json:"slowest"`
	Seen    int    `json:"seen"`
	// Islands counts those that are awake, and Costliest lists a few.
	Islands   int      `json:"islands"`
	Costliest []Island `json:"costliest"`
}

// Sample is what one step did.
type Sample struct {
	Step     int    `json:"step"`
	Stages   Stages `json:"stages"`
	Awake    int    `json:"awake"`
	Contacts int    `json:"contacts"`
	Blows    int    `json:"blows"`
	Jammed   int    `json:"jammed"`
}

// Island is a row of a profile.
type Island struct {
	// Body is the ID of one of its bodies, for an Inspect, and Name is that body's.
	Body        uint64 `json:"body,string"`
	Name        string `json:"name"`
	Bodies      int    `json:"bodies"`
	Constraints int    `json:"constraints"`
	Substeps    int    `json:"substeps"`
}
