package preview

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/lifereel/lifereel/internal/scene"
	"github.com/lifereel/lifereel/internal/web"
)

// maxActionBytes bounds a pasted pattern.
const maxActionBytes = 16 << 20

// Listen opens a port on loopback; 0 picks a free one.
func Listen(ctx context.Context, port int) (net.Listener, error) {
	return new(net.ListenConfig).Listen(ctx, "tcp", fmt.Sprint("127.0.0.1:", port))
}

// Serve answers the page until a context ends.
func (s *Session) Serve(ctx context.Context, listener net.Listener) error {
	ctx, stop := context.WithCancel(ctx)
	var group sync.WaitGroup
	defer s.replaceExport(nil)
	defer group.Wait()
	defer stop()
	group.Go(func() { s.follow(ctx) })

	_, port, _ := net.SplitHostPort(listener.Addr().String())
	server := &http.Server{
		Handler:           guarded(s.routes(ctx), port),
		ReadHeaderTimeout: 10 * time.Second,
		BaseContext:       func(net.Listener) context.Context { return ctx },
	}
	context.AfterFunc(ctx, func() { _ = server.Close() })
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

func (s *Session) routes(ctx context.Context) http.Handler {
	routes := http.NewServeMux()
	routes.Handle("GET /", web.Preview(scene.Keys()))
	routes.HandleFunc("GET /state", s.serveState)
	routes.HandleFunc("POST /action", func(w http.ResponseWriter, r *http.Request) { s.serveAction(ctx, w, r) })
	routes.HandleFunc("GET /frame", s.withRevision(serveFrame))
	routes.HandleFunc("GET /position", s.withRevision(servePosition))
	routes.HandleFunc("GET /midi", s.withRevision(servePerformance))
	routes.HandleFunc("GET /shuffled", s.withRevision(s.serveShuffled))
	routes.HandleFunc("GET /thumbnail", s.serveThumbnail)
	routes.HandleFunc("GET /export", s.serveExport)
	routes.HandleFunc("GET /sound", s.withRevision(s.serveSound))
	routes.HandleFunc("GET /scene", s.withRevision(s.serveScene))
	routes.HandleFunc("GET /rle", s.withRevision(serveRLE))
	return routes
}

// guarded refuses what does not come from the page itself. Another site could otherwise reach loopback
// through the user's browser, directly or by pointing its own name at it.
func guarded(next http.Handler, port string) http.Handler {
	hosts := []string{"127.0.0.1:" + port, "localhost:" + port}
	if port == "80" {
		hosts = append(hosts, "127.0.0.1", "localhost")
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !slices.Contains(hosts, r.Host) || isFromAnotherSite(r) {
			http.Error(w, "the preview answers only its own page", http.StatusForbidden)
			return
		}
		w.Header().Set("Content-Security-Policy", "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Cache-Control", "no-store")
		next.ServeHTTP(w, r)
	})
}

// isFromAnotherSite reports whether the browser says that a request is. A link to the page itself does not count.
func isFromAnotherSite(r *http.Request) bool {
	origin := r.Header.Get("Origin")
	if origin != "" && origin != "http://"+r.Host {
		return true
	}
	switch r.Header.Get("Sec-Fetch-Site") {
	case "", "none", "same-origin":
		return false
	}
	return r.URL.Path != "/"
}
