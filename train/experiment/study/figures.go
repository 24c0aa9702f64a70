package study

// The figures that a study can ask for. Each is also the name of its files.
const (
	scoresFigure       = "scores"
	kernelWeightFigure = "kernel-weight"
	likenessFigure     = "likeness"
)

var figureNames = []string{scoresFigure, kernelWeightFigure, likenessFigure}
