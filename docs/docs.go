// Package docs holds the manual that `nsstar manual` prints.
package docs

import "embed"

// Pages are its Markdown files. README.md is the index.
//
//go:embed *.md
var Pages embed.FS
