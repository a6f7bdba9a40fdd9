//go:build !purego

package playground

import (
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func TestTheGalleryLeadsAMouseToTheLastShowcase(t *testing.T) {
	b := newTab(startChromium(t), t, newPlayground())
	visit[showcase](b, "Course")
	b.pressOn("#browse")
	b.awaitText("cards", "Ball room")
	b.do(chromedp.KeyEvent(kb.Escape))
	b.awaitPage(`!gallery.open && document.activeElement === document.body`)
	b.pressOn("#browse")
	b.awaitPage(`gallery.open && cards.querySelector("[aria-current]").textContent === "Course"`)
	b.pressOn("#cards a:last-child")
	b.await("the last showcase", b.ground.booths[len(b.ground.booths)-1].viewer.Watched)
}
