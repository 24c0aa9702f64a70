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

// meter shows how far some work has come: as a bar on a terminal, and elsewhere
// as a plain line every few seconds.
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

func newMeter(log io.Writer) *meter {
	m := &meter{log: log}
	m.status.Store("")
	if file, ok := log.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		m.bars = mpb.New(mpb.WithOutput(log), mpb.WithWidth(20))
		m.bar = m.bars.AddBar(meterSteps+1, mpb.PrependDecorators(decor.Percentage(decor.WC{W: 5})),
			mpb.AppendDecorators(decor.Any(func(decor.Statistics) string { return m.status.Load().(string) })))
		m.log = m.bars
	}
	return m
}

// show sets the share that is done, and what is going on.
func (m *meter) show(done float64, status string) {
	if m.bar != nil {
		m.status.Store(status)
		m.bar.SetCurrent(int64(done * meterSteps))
	} else if time.Since(m.lastLine) >= lineInterval {
		m.say(status)
	}
}

// say prints a line that stays.
func (m *meter) say(line string) {
	fmt.Fprintln(m.log, line)
	m.lastLine = time.Now()
}

func (m *meter) close() {
	if m.bar != nil {
		m.bar.Abort(true)
		m.bars.Wait()
	}
}

// progress is the meter of a training run.
type progress struct {
	*meter
	epochs  int
	running map[string]int // the epoch that each training has reached
}

func newProgress(log io.Writer, epochs int) *progress {
	return &progress{newMeter(log), epochs, map[string]int{}}
}

func (p *progress) update(at experiment.Progress) {
	name := fmt.Sprintf("seed %d fold %d", at.Seed, at.Fold)
	if at.Ended {
		delete(p.running, name)
		p.say(fmt.Sprintf("[%d/%d] %s was best at %v", at.Done, at.Total, name, at.Epoch))
		return
	}
	p.running[name] = at.Epoch.Number
	done := float64(at.Done)
	for _, epoch := range p.running {
		done += float64(epoch) / float64(p.epochs)
	}
	p.show(done/float64(at.Total), fmt.Sprintf("%s, epoch %d: loss %.3f, score %.3f", name, at.Epoch.Number, at.Epoch.TrainLoss, at.Epoch.ValidationScore))
}
