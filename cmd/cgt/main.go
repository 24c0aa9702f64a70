// Cgt trains graph models, and predicts with them. Run it with --help.
package main

import "github.com/cgt-go/cgt/cmd/cli"

func main() { cli.Main() }
