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
	if useSIMD[T](len(dst)) {
		binarySIMD(int(op), dst, a, b, len(dst))
		return
	}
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
	if useSIMD[T](len(dst)) {
		binaryScalarSIMD(int(op), dst, a, b, len(dst))
		return
	}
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
	if cols == 1 {
		BinaryScalar(op, dst, a, row[0])
		return
	}
	if useSIMD[T](len(dst)) {
		binaryRowSIMD(int(op), dst, a, row, rows, cols)
		return
	}
	for i := range rows {
		Binary(op, dst[i*cols:][:cols], a[i*cols:][:cols], row)
	}
}

// BinaryColumn sets dst[i,j] = a[i,j] op column[i].
func BinaryColumn[T Float](op Op, dst, a, column []T) {
	need(op.valid() && len(a) == len(dst))
	cols := quotient(len(a), len(column))
	if cols == 1 {
		Binary(op, dst, a, column)
		return
	}
	if useSIMD[T](len(dst)) {
		binaryColumnSIMD(int(op), dst, a, column, len(column), cols)
		return
	}
	for i, b := range column {
		BinaryScalar(op, dst[i*cols:][:cols], a[i*cols:][:cols], b)
	}
}
