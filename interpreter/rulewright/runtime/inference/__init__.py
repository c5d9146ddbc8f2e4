"""Works out what a seat can infer about hidden pieces, and deals the worlds that fit. docs/architecture.md says how."""
