// Package lines reads a text file by lines, whatever ends them, and can look ahead.
package lines
