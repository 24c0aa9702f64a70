package fit

import (
	"context"
	"sync"
	"time"

	"github.com/cgt-go/cgt/internal/parallel"
	"github.com/cgt-go/cgt/train"
)

// Progress tells how far a run or a study has come.
type Progress struct {
	// Done of the Total jobs, one for each seed and fold, have ended.
	Done, Total int
	// Share of the work is done. Left is an estimate of the time to go, or 0.
	Share float64
	Left  time.Duration
	// Job has just finished an Epoch, or else Ended with a Run or an Err.
	Job   string
	Epoch train.Epoch
	Ended bool
	Run   Run
	Err   error
}

// Pool keeps the books of jobs that run side by side, each on one of its threads.
type Pool struct {
	mu                   sync.Mutex
	tell                 func(Progress)
	threads, done, total int
	started              time.Time

	// Work is epochs times their Size. What is left assumes that no job stops
	// early, and the jobs that have ended used so much of what they were allowed.
	spent, left, used, allowed float64
	reached                    map[*Job]int

	// each is the processor time of one thread, as of the process's settled.
	each, settled time.Duration
}

// NewPool returns a Pool that calls tell, if it is set, after each epoch and each job.
func NewPool(jobs []*Job, threads int, tell func(Progress)) *Pool {
	p := &Pool{tell: tell, threads: parallel.Threads(threads), total: len(jobs), started: time.Now(), reached: map[*Job]int{}}
	for _, j := range jobs {
		p.left += j.Size * float64(j.Epochs)
	}
	return p
}

// Train is [TrainFold] with a share of the threads, and its cost. Call End after it.
func (p *Pool) Train(ctx context.Context, d *train.Data, j *Job) (*Result, error) {
	before, threads := p.settle()
	seen := 0
	r, err := TrainFold(ctx, d, j, threads, func(t *train.Trainer, e train.Epoch) error {
		seen++
		_, t.Threads = p.settle()
		p.epoch(j, e)
		return nil
	})
	if err != nil {
		return nil, err
	}
	after, _ := p.settle()
	r.CoreSeconds = (after - before).Seconds()
	for _, e := range r.History[:r.Epochs-seen] { // those before a checkpoint
		r.CoreSeconds += e.Seconds
	}
	return r, nil
}

// settle shares the process's time evenly among the running jobs, which holds on a
// busy machine too. Threads that have no job left to start help the others.
func (p *Pool) settle() (each time.Duration, threads int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	now, running := processorTime(), min(p.threads, p.total-p.done)
	p.each += (now - p.settled) / time.Duration(running)
	p.settled = now
	return p.each, p.threads / running
}

func (p *Pool) epoch(j *Job, e train.Epoch) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.spent += j.Size
	p.left -= j.Size * float64(e.Number-p.reached[j])
	p.reached[j] = e.Number
	p.report(Progress{Job: j.Name, Epoch: e}, time.Since(p.started))
}

// End records that a job has ended with a run or an error, trained here or not.
func (p *Pool) End(j *Job, run Run, err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.done++
	p.left -= j.Size * float64(j.Epochs-p.reached[j])
	if err == nil {
		p.used += j.Size * float64(run.Epochs)
		p.allowed += j.Size * float64(j.Epochs)
	}
	p.report(Progress{Job: j.Name, Ended: true, Run: run, Err: err}, time.Since(p.started))
}

// report expects the jobs to stop as early as those that have ended.
func (p *Pool) report(at Progress, elapsed time.Duration) {
	left := p.left
	if p.allowed > 0 {
		left *= p.used / p.allowed
	}
	at.Done, at.Total = p.done, p.total
	if p.spent > 0 {
		at.Share = p.spent / (p.spent + left)
	}
	// The first epochs also build the model, and would mislead.
	if p.spent > 0 && elapsed > 2*time.Second {
		at.Left = time.Duration(float64(elapsed) * left / p.spent)
	}
	if p.tell != nil {
		p.tell(at)
	}
}
