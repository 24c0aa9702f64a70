//go:build !unix

package kernel

func fenced(size int) []byte { return make([]byte, size) }
