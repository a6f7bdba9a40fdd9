//go:build !purego

package playground

import (
	"fmt"
	"testing"
	"time"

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

// pressOn holds the left button on the middle of an element for as long as a person does.
func (b *tab) pressOn(selector string) {
	b.t.Helper()
	at := evaluate[[2]float64](b, fmt.Sprintf(`((element) => {
		element.scrollIntoView({ block: "nearest" });
		const { x, y, width, height } = element.getBoundingClientRect();
		return [x + width / 2, y + height / 2];
	})(document.querySelector(%q))`, selector))
	b.mouse(chromedp.MousePressed, at[0], at[1], chromedp.ButtonLeft)
	time.Sleep(100 * time.Millisecond)
	b.mouse(chromedp.MouseReleased, at[0], at[1], chromedp.ButtonLeft)
}
