//go:build !amd64 || purego

package kernel

func supported() level { return portable }
