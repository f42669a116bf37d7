"""From results to a folder of files: the gate, the renderer and the swap."""
