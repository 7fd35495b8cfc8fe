"""Line mode: plain text, top to bottom, for any terminal, a screen reader or a script."""
