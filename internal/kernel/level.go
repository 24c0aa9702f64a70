package kernel

import "os"

//go:generate go run -C gen .

// level is a path for float32. A CPU that has one has those before it.
type level int

const (
	portable level = iota
	avx2
	avx512
)

func (l level) String() string { return [...]string{"go", "avx2", "avx512"}[l] }

// lanes is the number of float32 values in a vector register.
func (l level) lanes() int { return 4 << l }

var active = capped(supported(), os.Getenv("CGT_KERNELS"))

// capped lowers best to the level of that name, if there is one below it.
func capped(best level, name string) level {
	for l := range best {
		if l.String() == name {
			return l
		}
	}
	return best
}

// Level names the path that float32 takes: "go", "avx2" or "avx512". It is the
// best that the CPU has, unless the variable CGT_KERNELS names a lower one.
func Level() string { return active.String() }

// useSIMD reports whether assembly does a job of this size. It never gets an
// empty one.
func useSIMD[T Float](size int) bool { return isFloat32[T]() && active != portable && size > 0 }
