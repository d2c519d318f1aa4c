## The camera's views and the gamepad.
