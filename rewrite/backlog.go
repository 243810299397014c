package rewrite

// maxBacklog is how many bytes may wait for a delay or a pace. Beyond it, the oldest go early.
const maxBacklog = 2 << 20

// backlog is a queue that knows its size.
type backlog[T Effect | delayed] struct {
	items []T
	sizes []int
	size  int
}

func (b *backlog[T]) add(item T, bytes int) {
	const overhead = 200
	b.items, b.sizes, b.size = append(b.items, item), append(b.sizes, bytes+overhead), b.size+bytes+overhead
}

func (b *backlog[T]) take() T {
	item := b.items[0]
	b.items, b.sizes, b.size = b.items[1:], b.sizes[1:], b.size-b.sizes[0]
	return item
}

func (b *backlog[T]) waiting() bool { return len(b.items) > 0 }

func (b *backlog[T]) overflows() bool { return b.size > maxBacklog }
