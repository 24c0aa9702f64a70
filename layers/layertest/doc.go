// Package layertest checks a layer in one call, from a test or a plain program.
//
//	err := layertest.Check(func(s *layers.Scope, b *layers.Batch, x *layers.Node) *layers.Node {
//		return layers.NewGCN(s, layertest.Width, 4).Forward(b, x)
//	})
//
// It needs no reference values: see [Check] for what it holds a layer to.
package layertest
