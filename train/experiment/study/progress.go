package study

import (
	"sync"
	"time"

	"github.com/cgt-go/cgt/train"
	"github.com/cgt-go/cgt/train/experiment"
)

// Start tells what a run is about to do.
type Start struct {
	// Of the study's Jobs, Finished were found. This run will train Pending.
	Jobs, Finished, Pending int
	// Dir is the folder of the jobs' files.
	Dir      string
	Warnings []string
}

// Progress tells how far a run has come.
type Progress struct {
	// Done of the run's Total jobs have ended, failed ones included.
	Done, Total int
	// Share of the work is done, and Left is an estimate of the time to go. Both
	// are 0 while there is none.
	Share float64
	Left  time.Duration
	// Job is the one that has just finished an Epoch, or else Ended with a Test
	// score or an Err.
	Job   string
	Epoch train.Epoch
	Ended bool
	Test  experiment.Number
	Err   error
}

// ledger keeps the time of a run. It shares the processor time of the process
// evenly among the jobs that are training, which holds on a busy machine too.
type ledger struct {
	sync.Mutex
	tell        func(Progress)
	updated     time.Time
	settled     time.Duration // the processor time that has been shared out
	busy        time.Duration // by the clock, while some job was training
	done, total int
	running     map[*job]*account
	preparing   int
	loads       map[*recipe]*load
}

// account is the processor time of a job over the epochs that this run has seen.
type account struct {
	seconds       float64
	epochs, epoch int
	// first and last are the seconds as of those epochs.
	first, last float64
}

// load counts the jobs of a recipe that have yet to end, and times the others.
type load struct {
	pending int
	seconds average
}

func newLedger(jobs []*job, tell func(Progress)) *ledger {
	l := &ledger{tell: tell, total: len(jobs), running: map[*job]*account{}, loads: map[*recipe]*load{}}
	for _, j := range jobs {
		if l.loads[j.recipe] == nil {
			l.loads[j.recipe] = &load{}
		}
		l.loads[j.recipe].pending++
	}
	return l
}

// update makes a change once the time up to now is shared out.
func (l *ledger) update(change func()) {
	l.Lock()
	defer l.Unlock()
	now := processorTime()
	for _, a := range l.running {
		a.seconds += (now - l.settled).Seconds() / float64(len(l.running)+l.preparing)
	}
	if len(l.running) > 0 {
		l.busy += time.Since(l.updated)
	}
	l.settled, l.updated = now, time.Now()
	change()
}

// epoch records one, and returns how many jobs have yet to end.
func (l *ledger) epoch(j *job, e train.Epoch) (remaining int) {
	l.update(func() {
		a := l.running[j]
		if a.epochs++; a.epochs == 1 {
			a.first = a.seconds
		}
		a.last, a.epoch, remaining = a.seconds, e.Number, l.total-l.done
		l.report(Progress{Job: j.String(), Epoch: e})
	})
	return remaining
}

// cost returns the processor time of a whole job.
func (l *ledger) cost(j *job, history []train.Epoch) (seconds float64) {
	l.update(func() { seconds = l.running[j].total(history) })
	return seconds
}

// total counts the epochs from before a checkpoint like those after it or, if
// too few came after, by the clock.
func (a *account) total(history []train.Epoch) float64 {
	seconds := a.seconds
	for _, e := range history[:len(history)-a.epochs] {
		if a.epochs > 1 {
			e.Seconds = (a.last - a.first) / float64(a.epochs-1)
		}
		seconds += e.Seconds
	}
	return seconds
}

func (l *ledger) end(j *job, err error) {
	l.update(func() {
		at := Progress{Job: j.String(), Ended: true, Err: err}
		if err == nil {
			at.Test = j.record.Test
			l.loads[j.recipe].seconds.add(j.record.CoreSeconds)
		}
		delete(l.running, j)
		l.loads[j.recipe].pending--
		l.done++
		l.report(at)
	})
}

// size is about proportional to the time of an epoch.
func (r *recipe) size() float64 { return float64(r.column.nodes) * float64(r.config.Width) }

// likelyEpochs allows for early stopping, which on the paper's datasets mostly
// comes within twice the patience.
func (r *recipe) likelyEpochs() float64 {
	if r.config.Patience == 0 {
		return float64(r.config.Epochs)
	}
	return float64(min(r.config.Epochs, 2*r.config.Patience))
}

// report adds the estimate. A job is expected to take as long as the others of
// its recipe or, before one has ended, in proportion to its size.
func (l *ledger) report(at Progress) {
	if l.tell == nil {
		return
	}
	var spent, work, left float64
	for r, load := range l.loads {
		spent, work = spent+load.seconds.sum, work+load.seconds.count*r.size()*r.likelyEpochs()
	}
	for j, a := range l.running {
		spent, work = spent+a.seconds, work+j.size()*float64(a.epochs)
	}
	expected := func(r *recipe) float64 {
		if seconds := l.loads[r].seconds; seconds.count > 0 {
			return seconds.value()
		}
		return r.size() * r.likelyEpochs() * spent / max(work, 1)
	}
	for r, load := range l.loads {
		left += float64(load.pending) * expected(r)
	}
	for j, a := range l.running {
		left -= min(expected(j.recipe), a.seconds*float64(a.epoch)/float64(max(a.epochs, 1)))
	}
	// The first epoch also builds the model, and would mislead.
	if at.Done, at.Total = l.done, l.total; spent > 0 && left > 0 && (l.done > 0 || l.busy > 2*time.Second) {
		at.Share, at.Left = spent/(spent+left), time.Duration(float64(l.busy)*left/spent)
	}
	l.tell(at)
}
