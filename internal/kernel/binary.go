package kernel

// Op is an arithmetic operation.
type Op int

// The four operations.
const (
	OpAdd Op = iota
	OpSub
	OpMul
	OpDiv
)

func (op Op) valid() bool { return OpAdd <= op && op <= OpDiv }

// Binary sets dst[i] = a[i] op b[i].
func Binary[T Float](op Op, dst, a, b []T) {
	need(op.valid() && len(a) == len(dst) && len(b) == len(dst))
	switch op {
	case OpAdd:
		for i := range dst {
			dst[i] = a[i] + b[i]
		}
	case OpSub:
		for i := range dst {
			dst[i] = a[i] - b[i]
		}
	case OpMul:
		for i := range dst {
			dst[i] = a[i] * b[i]
		}
	case OpDiv:
		for i := range dst {
			dst[i] = a[i] / b[i]
		}
	}
}

// BinaryScalar sets dst[i] = a[i] op b.
func BinaryScalar[T Float](op Op, dst, a []T, b T) {
	need(op.valid() && len(a) == len(dst))
	switch op {
	case OpAdd:
		for i := range dst {
			dst[i] = a[i] + b
		}
	case OpSub:
		for i := range dst {
			dst[i] = a[i] - b
		}
	case OpMul:
		for i := range dst {
			dst[i] = a[i] * b
		}
	case OpDiv:
		for i := range dst {
			dst[i] = a[i] / b
		}
	}
}

// BinaryRow sets dst[i,j] = a[i,j] op row[j].
func BinaryRow[T Float](op Op, dst, a, row []T) {
	need(op.valid() && len(a) == len(dst))
	cols := len(row)
	rows := quotient(len(a), cols)
	for i := range rows {
		Binary(op, dst[i*cols:][:cols], a[i*cols:][:cols], row)
	}
}

// BinaryColumn sets dst[i,j] = a[i,j] op column[i].
func BinaryColumn[T Float](op Op, dst, a, column []T) {
	need(op.valid() && len(a) == len(dst))
	cols := quotient(len(a), len(column))
	for i, b := range column {
		BinaryScalar(op, dst[i*cols:][:cols], a[i*cols:][:cols], b)
	}
}
