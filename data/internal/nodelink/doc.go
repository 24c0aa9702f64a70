// Package nodelink reads the JSON that NetworkX's node_link_data returns.
package nodelink
