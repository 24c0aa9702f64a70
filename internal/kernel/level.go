package kernel

// Level names the path that float32 takes: "go", "avx2" or "avx512".
func Level() string { return "go" }

// PeakGFLOPS measures one core's float32 multiply-add rate on the active path.
func PeakGFLOPS() float64 { panic("kernel: PeakGFLOPS is not written yet") }
