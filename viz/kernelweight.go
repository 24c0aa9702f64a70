package viz

import "errors"

// KernelWeightOptions adjusts the figure that KernelWeight draws.
type KernelWeightOptions struct {
	// NodeWeight draws 1 − α, and puts α on the right axis.
	NodeWeight bool
	// Title stands above the figure, if it is not empty.
	Title string
}

// KernelWeight draws α, the weight of the cluster-level kernel, against training
// steps. A guide marks 0.5, where both levels count the same, and the right axis
// reads the weight of the node level, 1 − α. The series always hold α.
func KernelWeight(series []Series, o KernelWeightOptions) (*Figure, error) {
	p, err := curvePanel("Training step", Panel{YLabel: "Cluster-kernel weight α", Series: series})
	if err != nil {
		return nil, err
	}
	if len(p.traces) == 0 {
		return nil, errors.New("no kernel weights to draw")
	}
	p.complement = "Node-kernel weight 1 − α"
	if o.NodeWeight {
		p.y.label, p.complement = p.complement, p.y.label
		for _, t := range p.traces {
			for i := range t.points {
				t.points[i].complement()
			}
			if t.firstStop != nil {
				t.firstStop.complement()
			}
		}
	}
	// The range follows the data, as α may move by only a few hundredths, but
	// stays wide enough that noise does not pass for movement.
	low, high := p.valueRange()
	p.y.fit(min(low, evenWeight-0.005), max(high, evenWeight+0.005))
	return newFigure(o.Title, p)
}

const evenWeight = 0.5

func (s *summary) complement() { s.mean, s.low, s.high = 1-s.mean, 1-s.high, 1-s.low }
