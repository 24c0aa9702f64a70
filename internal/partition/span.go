package partition

// span is a range of weights, both ends included.
type span struct{ least, most int32 }

// miss returns how far a weight lies outside s.
func (s span) miss(weight int32) int32 { return max(s.least-weight, weight-s.most, 0) }

// widened returns s with room for at least slack either side of its middle.
func (s span) widened(slack int32) span {
	middle := (s.least + s.most) / 2
	return span{min(s.least, middle-slack), max(s.most, middle+slack)}
}

// partSizes returns the sizes within some percent of the mean, which always
// include the mean rounded either way.
func partSizes(nodes, parts, percent int32) span {
	n, k, t := int64(nodes), int64(parts), int64(percent)
	return span{
		least: int32(min(n/k, (n*(100-t)+100*k-1)/(100*k))),
		most:  int32(max((n+k-1)/k, n*(100+t)/(100*k))),
	}
}

// share returns the weights that some parts may take of a total, such that
// they and the other parts can all have sizes in s.
func (s span) share(total, parts, others int32) span {
	fair := int32(int64(total) * int64(parts) / int64(parts+others))
	return span{
		least: min(fair, max(parts*s.least, total-others*s.most)),
		most:  max(fair, min(parts*s.most, total-others*s.least)),
	}
}
