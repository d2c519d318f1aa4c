## What only the window says.

connecting = Connecting…
too-many-images = A game may have up to { $most } images.
