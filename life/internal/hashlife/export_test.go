package hashlife

// CollectAt brings the first collection forward.
func (e *Engine) CollectAt(bytes int64) { e.threshold = bytes }

// HasSharedAndCollected reports whether a helper has worked, and garbage has been collected.
func (e *Engine) HasSharedAndCollected() bool { return len(e.crew.resting) > 0 && e.nodes.kept != nil }
