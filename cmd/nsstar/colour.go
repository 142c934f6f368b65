package main

import (
	"os"

	"github.com/fatih/color"
	"github.com/mattn/go-isatty"
)

// colourful reports whether a stream is a terminal whose user wants colour.
func colourful(stream *os.File) bool {
	return os.Getenv("NO_COLOR") == "" && interactive(stream)
}

// interactive reports whether a stream is a terminal that can redraw a line.
func interactive(stream *os.File) bool {
	return os.Getenv("TERM") != "dumb" && (isatty.IsTerminal(stream.Fd()) || isatty.IsCygwinTerminal(stream.Fd()))
}

// paint returns text in a colour, if the stream that it is meant for shows colour.
func paint(stream *os.File, text string, attributes ...color.Attribute) string {
	if !colourful(stream) {
		return text
	}
	pen := color.New(attributes...)
	pen.EnableColor()
	return pen.Sprint(text)
}
