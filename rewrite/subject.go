package rewrite

import (
	"time"

	"github.com/wbtap/wbtap/decode"
)

// subject is a line as the rules see it. It works out each field once, however many rules ask.
type subject struct {
	session          *decode.Session
	event            decode.Event
	time             time.Duration
	from, kind, text decode.Value
	fields           []decode.Field
}

// read decodes a line, and lets it take effect.
func (s *subject) read(session *decode.Session, from decode.Side, text string, now time.Duration) {
	before := s.event.Kind
	session.Decode(from, text, &s.event)
	session.Apply(&s.event, now)
	if s.from = decode.Text(decode.Engine); from == decode.GUI {
		s.from = decode.Text(decode.GUI)
	}
	if s.event.Kind != before {
		s.kind = decode.Text(s.event.Kind)
	}
	s.session, s.time, s.text, s.fields = session, now, nil, nil
}

func (s *subject) Field(name string) decode.Value {
	switch name {
	case "from":
		return s.from
	case "kind":
		return s.kind
	case "text":
		if s.text == nil {
			s.text = decode.Text(s.event.Text)
		}
		return s.text
	case "to":
		return decode.Text(s.event.From.Peer())
	case "time":
		return decode.Seconds(s.time.Seconds())
	case "protocol":
		return decode.Text(s.session.Protocol())
	}
	if value := s.session.Field(name); value != nil {
		return value
	}
	if s.fields == nil {
		s.fields = s.event.Fields()
	}
	for _, f := range s.fields {
		if f.Name == name {
			return f.Value
		}
	}
	return nil
}
