package main

import (
	"errors"
	"runtime"
	"runtime/debug"
)

// eachFile calls work for several files at a time, and then show for each in order. A
// file that cannot be read does not stop the others. The wanted session need be in only one.
func (in *inputs) eachFile(paths []string, work func(i int) error, show func(i int)) (err error) {
	in.quiet = len(paths) > 1
	// So little stays alive that the collector would otherwise run hundreds of times a second.
	defer debug.SetGCPercent(debug.SetGCPercent(400))
	slots := make(chan struct{}, runtime.GOMAXPROCS(0))
	// Work may run only so far ahead of show, so that results do not pile up.
	results := make(chan chan error, 4*cap(slots))
	go func() {
		for i := range paths {
			result := make(chan error, 1)
			results <- result
			slots <- struct{}{}
			go func() { result <- work(i); <-slots }()
		}
	}()
	var lacking error
	found := false
	for i := range paths {
		failed := <-<-results
		if _, lacks := errors.AsType[noSessionError](failed); lacks {
			lacking = failed
			continue
		}
		show(i)
		err, found = errors.Join(err, failed), true
	}
	if !found {
		return lacking
	}
	return err
}
