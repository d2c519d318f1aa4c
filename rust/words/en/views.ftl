## The camera's views and the gamepad.

action-ride = See as that player does
action-repeat_map = Go on past the edges
action-torus = Fold into a torus
action-next_shape = Island, edges, torus
action-select_aimed = Select what is aimed at
action-list_gamepad = The gamepad's buttons
pad-title-time = Gamepad: time
pad-title-board = Gamepad: board
pad-title-menus = Gamepad: menus
pad-left-stick = Left stick
pad-right-stick = Right stick
pad-left-stick-pressed = Left stick in
pad-right-stick-pressed = Right stick in
pad-cross = Cross
pad-up = Cross up
pad-down = Cross down
pad-left = Cross left
pad-right = Cross right
pad-pan = Pan and aim
pad-turn-and-zoom = Turn and zoom
pad-move = Go through the controls
pad-press = Press
pad-close = Close
