// Package browsertest drives headless Chromium for tests of the pages that lifereel makes.
package browsertest

import (
	"bytes"
	"context"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"github.com/lifereel/lifereel/internal/lifetest"
)

// patience is how long a page has to do what a test expects. It is no measure of speed.
const patience = 30 * time.Second

// Tab is an open page. Its test fails if a script on it throws.
type Tab struct {
	t   *testing.T
	ctx context.Context

	lock     sync.Mutex
	requests []string
}

// Open starts a browser that closes with the test, and goes to an address.
func Open(t *testing.T, address string) *Tab {
	t.Helper()
	lifetest.NeedTool(t, "chromium")
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath("chromium"), chromedp.NoSandbox)
	ctx, stop := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stop)
	tab := &Tab{t: t}
	tab.ctx, stop = chromedp.NewContext(ctx, chromedp.WithListener(func(event any) {
		tab.lock.Lock()
		defer tab.lock.Unlock()
		switch event := event.(type) {
		case *runtime.EventExceptionThrown:
			t.Errorf("a script threw %+v", event.ExceptionDetails.Exception)
		case *network.EventRequestWillBeSent:
			tab.requests = append(tab.requests, event.Request.URL)
		}
	}))
	t.Cleanup(stop)
	if err := chromedp.Do(tab.ctx, chromedp.EmulateViewport(1280, 800), chromedp.Navigate(address)); err != nil {
		t.Fatal(err)
	}
	return tab
}

// Requests returns every address that the tab has asked for.
func (b *Tab) Requests() []string {
	b.lock.Lock()
	defer b.lock.Unlock()
	return b.requests
}

// Do carries out some steps.
func (b *Tab) Do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	ctx, stop := context.WithTimeout(b.ctx, patience)
	defer stop()
	if err := chromedp.Do(ctx, steps...); err != nil {
		b.t.Fatal(err)
	}
}

// Press types some keys.
func (b *Tab) Press(keys string) {
	b.t.Helper()
	b.Do(chromedp.KeyEvent(keys))
}

// Paste puts what is on the clipboard into the control that has the focus.
func (b *Tab) Paste() {
	b.t.Helper()
	b.Do(chromedp.KeyEvent("v", chromedp.KeyModifiers(chromedp.ModifierCtrl)))
}

// Click clicks the element that a selector finds.
func (b *Tab) Click(selector string) {
	b.t.Helper()
	b.Do(chromedp.Click(chromedp.CSS(selector)))
}

// Set gives a control a value, as a user would.
func (b *Tab) Set(selector, value string) {
	b.t.Helper()
	b.Do(chromedp.SetValue(chromedp.CSS(selector), value))
}

// Value returns what an expression comes to, once any promise is kept.
func Value[T any](b *Tab, expression string) T {
	b.t.Helper()
	value, err := evaluate[T](b, expression)
	if err != nil {
		b.t.Fatalf("%s: %v", expression, err)
	}
	return value
}

func evaluate[T any](b *Tab, expression string) (T, error) {
	ctx, stop := context.WithTimeout(b.ctx, patience)
	defer stop()
	return chromedp.Run(ctx, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
}

// Expect waits until an expression, as text, is what is wanted. It waits through errors too, as when a click
// leads to another page.
func (b *Tab) Expect(expression, want string) {
	b.t.Helper()
	for start := time.Now(); ; time.Sleep(10 * time.Millisecond) {
		got, err := evaluate[string](b, "(async () => String(await ("+expression+")))()")
		if err == nil && got == want {
			return
		}
		if time.Since(start) > patience {
			b.t.Fatalf("%s is %q (error: %v), want %q", expression, got, err, want)
		}
	}
}

// Screen returns what the window shows.
func (b *Tab) Screen() image.Image {
	b.t.Helper()
	return lifetest.Must(png.Decode(bytes.NewReader(b.screenshot())))
}

func (b *Tab) screenshot() []byte {
	return lifetest.Must(chromedp.Run(b.ctx, chromedp.CaptureScreenshot()))
}

// Photograph saves a screenshot at some size, if $SCREENSHOTS names a folder. It fails if the page is
// wider than that size.
func (b *Tab) Photograph(name string, width, height int64) {
	b.t.Helper()
	b.Do(chromedp.EmulateViewport(width, height))
	b.Expect("document.documentElement.scrollWidth <= innerWidth", "true")
	if dir := os.Getenv("SCREENSHOTS"); dir != "" {
		lifetest.Must(0, os.WriteFile(filepath.Join(dir, name+".png"), b.screenshot(), 0o666))
	}
}
