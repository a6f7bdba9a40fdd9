package playground

import (
	"net/http"
	"net/http/httptest"
	"slices"
	"testing"
)

func TestTheGalleryHasASmallPictureOfEachShowcaseAndTheMainOnesFirst(t *testing.T) {
	ground := assemble("secret", newPlayground().booths)
	get := func(path string) *httptest.ResponseRecorder {
		answer := httptest.NewRecorder()
		ground.ServeHTTP(answer, httptest.NewRequestWithContext(t.Context(), http.MethodGet, path, nil))
		return answer
	}
	var titles []string
	for _, b := range ground.booths {
		titles = append(titles, b.title)
		if answer := get(b.link(ground.Path).Picture); answer.Code != http.StatusOK || answer.Body.Len() > 20<<10 {
			t.Errorf("%s: got %d and %d bytes; run go test -run GalleryPictures -gallery", b.title, answer.Code, answer.Body.Len())
		}
	}
	if !slices.Equal(titles[:4], []string{"Ball room", "Swarm 3D", "Marble maze", "Bomb 2D"}) {
		t.Errorf("the order is %v", titles)
	}
	if answer := get(ground.booths[0].link("/").Picture); answer.Code != http.StatusNotFound {
		t.Errorf("without the token: got %d", answer.Code)
	}
}
