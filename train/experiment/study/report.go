package study

import (
	_ "embed"

	"github.com/cgt-go/cgt/train/experiment/internal/page"
)

//go:embed report.html
var reportContent string

func (d *document) writeReport(path string) error {
	var pictures []page.Picture
	for _, f := range d.Figures {
		picture, err := page.NewPicture(f.Figure, f.caption)
		if err != nil {
			return err
		}
		pictures = append(pictures, picture)
	}
	return page.New(reportContent).Write(path, struct {
		Study    *document
		Pictures []page.Picture
	}{d, pictures})
}
