## An example of a panel. It names the leading team and its best player, and its button goes to that player.
extends PanelContainer

## The user wants to see a player. Connect this to [method ZappyWorld.select_player].
signal player_chosen(id: int)

var _best_id: int = -1

@onready var _team_label: Label = %Team
@onready var _button: Button = %Show


## Connect [signal ZappyWorld.panels_changed] to this.
func _on_panels_changed(view: ZappyView) -> void:
	var teams: Array[ZappyTeam] = view.get_teams()
	visible = not teams.is_empty()
	if teams.is_empty():
		return
	var leader: ZappyTeam = teams[0]
	_team_label.text = "%s: %d%% of the way" % [leader.name, roundi(leader.progress * 100.0)]
	_team_label.self_modulate = leader.color

	var best: ZappyPlayer = _best_of(leader, view)
	_button.visible = best != null
	if best != null:
		_best_id = best.id
		_button.text = "Show #%d, at level %d" % [best.id, best.level]


func _on_show_pressed() -> void:
	player_chosen.emit(_best_id)


## Returns the team's player of the highest level, or null if none is alive.
func _best_of(team: ZappyTeam, view: ZappyView) -> ZappyPlayer:
	var best: ZappyPlayer = null
	for player: ZappyPlayer in view.get_players():
		if player.team == team.name and (best == null or player.level > best.level):
			best = player
	return best
