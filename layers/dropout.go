package layers

// Dropout sets each element of x to zero with the given probability, and scales
// the others so that the mean stays (Srivastava et al., JMLR 2014). Outside
// training it returns x.
func Dropout(s *Scope, x *Node, probability float64) *Node {
	if probability == 0 || !s.Training() {
		return x
	}
	rows, cols := s.Shape(x)
	return s.Mul(x, s.Mask(rows, cols, 1-probability))
}
