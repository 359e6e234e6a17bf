package textfile

import (
	"bytes"
	"unicode"

	"github.com/lifereel/lifereel/internal/lazyregexp"
)

var forumCodeBox = lazyregexp.New(`(?i)\A\s*(code: ?select all|\[code\])`)

// WithoutForumMarks drops what a forum puts around a file, and softens its hard blanks.
func WithoutForumMarks(text []byte) []byte {
	if mark := forumCodeBox.Find(text[:min(len(text), 256)]); mark != nil {
		text = bytes.TrimSuffix(bytes.TrimRightFunc(text[len(mark):], unicode.IsSpace), []byte("[/code]"))
	}
	if hardBlank := []byte("\u00a0"); bytes.Contains(text, hardBlank) {
		text = bytes.ReplaceAll(text, hardBlank, []byte(" "))
	}
	return text
}
