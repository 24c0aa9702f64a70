package datasets

import (
	"io"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestAStalledDownloadGivesUp(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		io.WriteString(w, "PK")
		w.(http.Flusher).Flush()
		<-r.Context().Done()
	}))
	defer server.Close()
	assert.ErrorContains(t, fetch(t.Context(), server.URL, io.Discard, 20*time.Millisecond), "no answer for 20ms")
}
