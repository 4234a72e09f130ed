extends "res://case.gd"


class Blink:
	extends HeftAbility
	var calls := []
	var allowed := true

	func _can_start(_player):
		return allowed

	func _start(player):
		calls.append("start")
		player.launch(Vector3(0, 6, 0))

	func _step(_player, _delta):
		if calls.back() != "step":
			calls.append("step")

	func _end(_player, completed):
		calls.append("end %s" % completed)


class Target:
	extends CharacterBody3D
	var hits := []

	func _heft_hit(details):
		hits.append(details)


func test_the_input_map_drives_it_and_keeps_the_projects_actions():
	add_floor()
	InputMap.load_from_project_settings()
	InputMap.add_action("heft_jump")
	var player: HeftPlayer = add(HeftPlayer.new())
	listen(player)
	equal(InputMap.action_get_events("heft_jump"), [], "the project's own action")
	var key := InputEventKey.new()
	key.physical_keycode = KEY_W
	key.pressed = true
	Input.parse_input_event(key)
	await seconds(1)
	near(player.velocity, Vector3(0, 0, -HeftTuning.new().motor_run_speed), 0.01, "the velocity")
	key = key.duplicate()
	key.pressed = false
	Input.parse_input_event(key)
	var motion := InputEventMouseMotion.new()
	motion.screen_relative = Vector2(100, 0)
	Input.parse_input_event(motion)
	Input.action_press("heft_jump")
	await hear("jump")
	Input.action_release("heft_jump")
	await ticks(3)
	near(player.look.x, deg_to_rad(-13), 1e-3, "the yaw")
	equal(get_viewport().get_camera_3d(), player.get_active_camera(), "the current camera")
	near(player.get_active_camera().global_position, player.position + Vector3.UP, 6, "the camera")
	equal(player.get_child_count(), 0, "the children that the user sees")
	player.free()
	InputMap.load_from_project_settings()


func test_it_runs_as_far_at_any_rate():
	add_floor()
	for rate in [10, 30, 60, 240]:
		Engine.physics_ticks_per_second = rate
		await ticks(2)
		var player := add_player()
		player.move = Vector2(0, 1)
		await seconds(1)
		var tuning := HeftTuning.new()
		var lag: float = tuning.motor_response_time * tuning.motor_run_speed / tuning.motor_sprint_speed / 2
		near(-player.position.z, tuning.motor_run_speed * (1 - lag), 0.05, "the run at %d Hz" % rate)
		player.free()


func test_the_axe_sticks_and_returns():
	add_floor()
	var wall = add_box(Vector3(6, 4, 1), Vector3(0, 2, -8.5))
	var player := add_player()
	await throw_at(player, Vector3(1, 2, -8))
	var stick := await hear("stick")
	equal(stick.body, wall, "what it stuck in")
	near(stick.point, Vector3(1, 2, -8), 0.05, "where it stuck")
	equal(player.get_full_state().axe.body, wall, "the state's body")
	var before := player.axe_transform.origin
	wall.position.x += 2
	await ticks(2)
	near(player.axe_transform.origin, before + Vector3(2, 0, 0), 1e-3, "the axe in a moved wall")
	player.press(HeftPlayer.BUTTON_FIRE)
	await hear("catch")
	await seconds(1)
	near(player.axe_transform.origin, player.get_hand(HeftPlayer.RIGHT).origin, 0.05, "the caught axe")


func test_it_climbs_what_is_not_marked():
	add_floor()
	var wall = add_box(Vector3(6, 2.6, 4), Vector3(0, 1.3, -2.7))
	wall.add_to_group("heft_unclimbable")
	var player := add_player()
	player.move = Vector2(0, 1)
	await ticks(5)
	player.press(HeftPlayer.BUTTON_JUMP)
	equal((await hear("ledge_refused")).reason, "unclimbable", "the reason")
	await seconds(1.2)
	wall.remove_from_group("heft_unclimbable")
	player.press(HeftPlayer.BUTTON_JUMP)
	await hear("grab")
	player.move = Vector2.ZERO
	await seconds(0.4)
	equal(player.state, "hang", "the state")
	player.move = Vector2(0, 1)
	player.press(HeftPlayer.BUTTON_JUMP)
	await hear("climbed")
	near(player.position.y, 2.6, 0.02, "the height")


func test_the_bow_and_the_gun_hit_a_character():
	add_floor()
	var target: Target = add_box(Vector3(1, 2, 1), Vector3(2, 1, -10), Target.new())
	var player := add_player()
	for weapon in [HeftPlayer.WEAPON_BOW, HeftPlayer.WEAPON_GUN]:
		player.select_weapon(weapon)
		for i in 150:
			player.aim_at(target.position)
			player.held = HeftPlayer.BUTTON_FIRE if i >= 40 and i < 100 else 0
			await ticks(1)
	equal(target.hits[0].weapon, "arrow", "the first weapon")
	equal(target.hits[-1].weapon, "gun", "the last")
	check(target.hits[0].damage > 0, "no damage")
	equal(player.rounds, HeftTuning.new().gun_magazine - heard("shot").size(), "the rounds")


func test_players_hurt_each_other_by_the_limb():
	add_floor()
	var player := add_player()
	var enemy := add_player(Vector3(0, 0, -6))
	enemy.use_camera = false
	await throw_at(player, Vector3(0, 1.66, -6))
	var hit := await hear("hit")
	equal(hit.body, enemy, "who was hit")
	equal(hit.part, "head", "the part")
	near(enemy.health, HeftTuning.new().vitals_health - hit.damage, 1e-3, "the health")
	enemy.hurt(1e6)
	equal(enemy.state, "dead", "the state")
	enemy.respawn(Transform3D(Basis(), Vector3(5, 0, 0)))
	equal([enemy.state, enemy.position], ["ground", Vector3(5, 0, 0)], "after a respawn, it")


func test_it_enters_areas_and_is_seen_by_rays():
	add_floor()
	var area: Area3D = add_box(Vector3(2, 2, 1), Vector3(0, 2, -2), Area3D.new())
	var seen := []
	area.body_entered.connect(func(body): seen.append(["in", body]))
	area.body_exited.connect(func(body): seen.append(["out", body]))
	var player := add_player()
	player.move = Vector2(0, 1)
	await seconds(1.5)
	equal(seen, [["in", player], ["out", player]], "what the area saw")
	var at := player.position + Vector3.UP
	var query := PhysicsRayQueryParameters3D.create(at + Vector3.LEFT, at + Vector3.RIGHT)
	equal(get_world_3d().direct_space_state.intersect_ray(query).get("collider"), player, "the ray's")


func test_it_pushes_rigid_bodies_by_their_weight():
	add_floor()
	var bodies := []
	for spec in [[0.3, 1.0], [1.0, 20.0], [1.0, 2000.0]]:
		var x := 5.0 * bodies.size()
		bodies.append(add_box(Vector3.ONE * spec[0], Vector3(x, spec[0] / 2, -2), RigidBody3D.new()))
		bodies[-1].mass = spec[1]
		add_player(Vector3(x, 0, 0)).move = Vector2(0, 1)
	await seconds(2)
	check(bodies[0].position.distance_to(Vector3(0, 0.15, -2)) > 0.5, "a small one stayed")
	check(bodies[1].position.z < -3, "a crate only got to %s" % bodies[1].position)
	near(bodies[2].position.z, -2, 0.05, "a block of 2 tonnes")


func test_setting_its_position_teleports_and_its_mask_counts():
	var ground = add_floor()
	ground.collision_layer = 2
	var player := add_player()
	player.collision_mask = 2
	await ticks(3)
	player.position = Vector3(10, 0, 4)
	player.rotation.y = 1
	await ticks(3)
	near(player.position, Vector3(10, 0, 4), 0.02, "the position")
	near(player.look.x, 1, 1e-4, "the yaw")
	player.reparent(add(Node3D.new(), Vector3(1, 2, 3)))
	await ticks(3)
	near(player.global_position, Vector3(10, 0, 4), 0.02, "the position under a new parent")
	player.collision_mask = 1
	await ticks(10)
	equal(player.state, "air", "the state with no floor in its mask")


func play(player: HeftPlayer, from: int, to: int) -> Array:
	var hashes := []
	for i in range(from, to):
		player.move = Vector2(sin(i * 0.05), 1)
		player.held = HeftPlayer.BUTTON_AIM if i < 70 else 0
		player.press(HeftPlayer.BUTTON_FIRE if i % 60 == 30 else 0)
		player.step(1.0 / 60)
		hashes.append([player.get_state_hash(), player.get_hand(HeftPlayer.LEFT)])
	return hashes


func test_a_restored_state_goes_on_alike_even_in_a_new_scene():
	var saved: PackedByteArray
	var runs := []
	for run in 2:
		add_floor().name = "Floor"
		add_box(Vector3(40, 9, 1), Vector3(0, 2, -9)).name = "Wall"
		var player := add_player()
		player.auto_step = false
		if run == 0:
			play(player, 0, 75)
			equal(player.axe_state, HeftPlayer.AXE_STUCK, "the axe when it is saved")
			saved = player.save_state()
			runs.append(play(player, 75, 200))
		check(player.restore_state(saved), "it was refused")
		runs.append(play(player, 75, 200))
		for child in get_children():
			child.free()
	check(runs[0] == runs[1], "a rollback differs")
	check(runs[0] == runs[2], "a new scene differs")


func test_abilities_as_data_and_as_scripts():
	add_floor()
	var dash := HeftAbility.new()
	dash.button = HeftPlayer.BUTTON_ROLL
	dash.duration = 0.25
	dash.speed = 12
	dash.forbids = HeftAbility.ACTIVITY_OTHER_ABILITIES
	dash.keys = [{at = 0.4, arms = [{hand = {up = 0.95}}]}, {at = 1, arms = [{hand = {up = 0.95}}]}]
	var blink := Blink.new()
	blink.duration = 0.2
	var player := add_player()
	player.abilities = [dash, blink]
	await ticks(2)
	player.press(HeftPlayer.BUTTON_ROLL)
	await ticks(5)
	player.start_ability(blink)
	await ticks(8)
	check(player.get_hand(HeftPlayer.LEFT).origin.y > 1.6, "the keys did not raise the hand")
	equal((await hear("ability_end")).ability, dash, "the ability that ended")
	near(player.position.z, -3, 0.25, "the dash")
	blink.allowed = false
	player.start_ability(blink)
	await ticks(2)
	equal(blink.calls, [], "the calls while it is forbidden")
	blink.allowed = true
	player.start_ability(blink)
	await seconds(0.3)
	equal(blink.calls, ["start", "step", "end true"], "the calls")
	check(player.position.y > 0.5, "the script did not launch it")


func test_an_extra_weapon_has_its_own_tuning():
	add_floor()
	var spear := HeftTuning.new()
	spear.axe_speed = 11
	var player := add_player()
	player.extra_throwables = [spear]
	player.select_weapon(HeftPlayer.WEAPON_AXE, 1)
	await seconds(0.5)
	await throw_at(player, Vector3(0, 1.5, -20))
	equal((await hear("throw")).weapon_index, 1, "the weapon")
	near(player.get_full_state().extra_axes[0].velocity.length(), 11, 0.5, "its speed")
	equal(player.axe_state, HeftPlayer.AXE_HELD, "the first axe")
