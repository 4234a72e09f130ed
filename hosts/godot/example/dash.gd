## An ability in GDScript: a dash that works once in the air, and bursts the props that it meets.
extends HeftAbility

const AHEAD := 1.2 ## m
const WAIST := Vector3(0, 0.6, 0)


func _init() -> void:
	action = &"dash"
	duration = 0.22
	cooldown = 0.6
	speed = 16
	weightless = true
	guard = GUARD_DODGE
	charges = 1
	refilled_by = ACTIVITY_GROUND
	forbidden_by = ACTIVITY_CLIMB | ACTIVITY_ROLL | ACTIVITY_STAGGER
	ended_by = ACTIVITY_CLIMB | ACTIVITY_STAGGER
	var trailing := {hand = {out = 0.3, up = -0.6, ahead = -0.6}}
	layer = 1
	keys = [{at = 0.2, chest = {bow = 35}, arms = [trailing, trailing]}, {at = 1}]


func _step(player: HeftPlayer, _delta: float) -> void:
	var from := player.global_position + WAIST
	var way := -player.global_basis.z
	var hit := HeftWorld.cast(player, from, from + way * AHEAD, 0.3)
	if hit.is_empty():
		return
	var body: Node = hit.body
	var point: Vector3 = hit.point
	for breakable: HeftBreakable in body.find_children("*", "HeftBreakable", false, false):
		breakable.blast(point, 0.8, way)
