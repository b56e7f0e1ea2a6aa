package pbem_test

import (
	"context"
	"testing"
	"time"

	"github.com/sortie/sortie/pbem/transport/mailtest"
)

func TestServeWakesOnMailAndReadsJunk(t *testing.T) {
	t.Parallel()
	const host = "game@example.org"
	server, err := mailtest.Start(t.Context(), host, "india@example.org", "pakistan@example.org")
	must(t, err)
	defer func() { must(t, server.Close()) }()
	o := newOffice(t)
	o.clock = time.Now()
	o.start("kashmir")
	india := o.write("india", replyTo(o.last("india")), "JOIN")
	pakistan := o.write("pakistan", replyTo(o.last("pakistan")), "JOIN")
	must(t, server.Put(host, "Junk", india))

	ctx, stop := context.WithCancel(t.Context())
	done := make(chan struct{})
	go func() {
		defer close(done)
		mailbox, sender := server.Clients(host)
		defer mailbox.Close()
		o.Serve(ctx, mailbox, sender, time.Hour) // so only IDLE can wake it
	}()
	defer func() {
		stop()
		<-done
	}()
	for len(o.game().Waiting) > 1 {
		time.Sleep(5 * time.Millisecond)
	}
	// This server tells only of mail that comes during IDLE, so copies are sent until one does.
	for range 600 {
		must(t, server.Put(host, "INBOX", pakistan))
		time.Sleep(100 * time.Millisecond)
		if o.game().Step == 2 {
			return
		}
	}
	t.Error("serve never woke")
}
