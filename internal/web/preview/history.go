package preview

import "github.com/lifereel/lifereel/internal/scene"

// history is every draft that undo and redo can reach. It always has one.
type history struct {
	drafts []scene.Draft
	at     int
}

func (h *history) present() scene.Draft { return h.drafts[h.at] }

// add makes a draft the present one. One that joins the last, as the rest of a stroke does, is undone with it.
func (h *history) add(draft scene.Draft, joins bool) {
	const mostBytes = 64 << 20
	if draft == h.present() {
		return
	}
	if !joins || h.at == 0 {
		h.at++
	}
	h.drafts = append(h.drafts[:h.at], draft)
	bytes := 0
	for i := h.at; i > 0; i-- {
		bytes += len(h.drafts[i])
		if bytes > mostBytes {
			h.drafts = h.drafts[i:]
			h.at -= i
			return
		}
	}
}

// move goes back or forward by one, if it can.
func (h *history) move(by int) { h.at = min(max(h.at+by, 0), len(h.drafts)-1) }
