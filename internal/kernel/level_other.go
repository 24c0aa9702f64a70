//go:build !amd64 || purego

package kernel

func supported() level { return portable }

func floatMode() Mode { return 0 }

func setFloatMode(Mode) {}
