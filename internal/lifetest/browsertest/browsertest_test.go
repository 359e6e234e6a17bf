package browsertest_test

import (
	"image/color"
	"testing"

	"github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/internal/lifetest/browsertest"
)

func TestAClickReachesThePageAndShowsOnTheScreen(t *testing.T) {
	lifetest.Heavy(t)
	tab := browsertest.Open(t, `data:text/html,<button onclick="document.body.style.background='red'">Go</button>`)
	tab.Click("button")
	tab.Expect("document.body.style.background", "red")
	if got := tab.Screen().At(600, 400); lifetest.Apart(got, color.NRGBA{R: 255, A: 255}) != 0 {
		t.Errorf("the page is %v, want red", got)
	}
}
