package cli

import (
	"fmt"
	"io"
	"os"
	"sync/atomic"
	"time"

	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"
	"golang.org/x/term"

	"github.com/cgt-go/cgt/train/experiment"
)

// meter shows how far a run or a study has come: as a bar on a terminal, and
// elsewhere as a plain line every few seconds. Each job that ends leaves a line.
type meter struct {
	log      io.Writer
	bars     *mpb.Progress
	bar      *mpb.Bar
	status   atomic.Value
	lastLine time.Time
}

const (
	meterSteps   = 1000
	lineInterval = 5 * time.Second
)

func (m *meter) start() {
	if file, ok := m.log.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		m.status.Store("")
		m.bars = mpb.New(mpb.WithOutput(file), mpb.WithWidth(20))
		m.bar = m.bars.AddBar(meterSteps+1, mpb.PrependDecorators(decor.Percentage(decor.WC{W: 5})),
			mpb.AppendDecorators(decor.Any(func(decor.Statistics) string { return m.status.Load().(string) })))
		m.log = m.bars
	}
}

func (m *meter) update(at experiment.Progress) {
	line := fmt.Sprintf("[%d/%d%s] %s", at.Done, at.Total, timeLeft(at), at.Job)
	switch {
	case at.Err != nil:
		line += fmt.Sprintf(" failed: %v", at.Err)
	case at.Ended:
		line += fmt.Sprintf(": test %v, validation %v, best at epoch %d of %d", at.Run.Test, at.Run.Validation, at.Run.BestEpoch, at.Run.Epochs)
	default:
		line += fmt.Sprintf(", epoch %d: loss %.3f, score %.3f", at.Epoch.Number, at.Epoch.TrainLoss, at.Epoch.ValidationScore)
	}
	if m.bar != nil && !at.Ended {
		m.status.Store(line)
		m.bar.SetCurrent(int64(at.Share * meterSteps))
	} else if at.Ended || time.Since(m.lastLine) >= lineInterval {
		fmt.Fprintln(m.log, line)
		m.lastLine = time.Now()
	}
}

func timeLeft(at experiment.Progress) string {
	about := "about"
	if at.Done == 0 {
		about = "up to" // no job has shown yet how early they stop
	}
	switch {
	case at.Left < time.Second:
		return ""
	case at.Left < 2*time.Minute:
		return fmt.Sprintf(", %s %.0f s left", about, at.Left.Seconds())
	case at.Left < 2*time.Hour:
		return fmt.Sprintf(", %s %.0f min left", about, at.Left.Minutes())
	}
	return fmt.Sprintf(", %s %.1f h left", about, at.Left.Hours())
}

func (m *meter) close() {
	if m.bar != nil {
		m.bar.Abort(true)
		m.bars.Wait()
	}
}
