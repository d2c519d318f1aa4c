## Why a grid game cannot be played.

grid-invalid = line { $line }: { $cause }
grid-storage = cannot keep the steps in a temporary file: { $cause }
grid-no-steps = the file holds no steps
grid-too-long = a game of more than { $most } steps must list them in the order of their `index`
grid-too-many = the game has more than { $most } renderables at once, or { $each } of one sender
grid-too-much-text = the game has more than { $most } MiB of names, texts and templates at once, or { $each } MiB of one sender

## Why an image is not shown. Each follows the image's name.

image-missing = is missing
image-outside = lies outside the game's folder
image-too-many-bytes = is not a file of up to 32 MiB
image-unreadable = cannot be read
image-unknown-format = is not a PNG, JPEG, WebP or SVG image
image-too-many-pixels = has more than 32 million pixels
image-no-room = does not fit: a game's images may have 64 million pixels in all
image-too-many = does not fit: a game may have 4,096 images, of 256 MiB in all
image-replaced = has been sent before with other contents; give the new one another name
image-no-folder = is not a template, and bots cannot load files
