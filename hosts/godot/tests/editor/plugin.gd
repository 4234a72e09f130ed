## Opens the README's scene in the editor, and checks what a user sees there. With a display, it saves
## pictures to the folder that follows "--".
@tool
extends EditorPlugin

var failed := false


func _ready() -> void:
	await settle()
	while EditorInterface.get_resource_filesystem().is_scanning():
		await settle()
	EditorInterface.open_scene_from_path("res://first_scene.tscn")
	EditorInterface.set_main_screen_editor("3D")
	await settle()
	var scene := EditorInterface.get_edited_scene_root()
	await check_player(scene)
	await check_warnings(scene)
	await check_help()
	print("The editor: %s" % ("FAILED" if failed else "passed"))
	get_tree().quit(int(failed))


func settle() -> void:
	for i in 6:
		await get_tree().process_frame


func check(truth: bool, fault: String) -> void:
	if not truth:
		failed = true
		print("FAILED: " + fault)


func picture(title: String) -> void:
	await settle()
	for folder in OS.get_cmdline_user_args():
		RenderingServer.force_draw()
		get_tree().root.get_texture().get_image().save_png(folder.path_join(title + ".png"))


func check_player(scene: Node) -> void:
	var player: HeftPlayer = scene.get_node("HeftPlayer")
	check(player.position == Vector3.ZERO and not InputMap.has_action("heft_jump"), "it plays in the editor")
	check(not player.find_children("*", "Skeleton3D", true, false).is_empty(), "the hero is not shown")
	var packed := PackedScene.new()
	packed.pack(scene)
	check(packed.get_state().get_node_count() == 8, "hidden nodes would be saved")
	EditorInterface.edit_node(player)
	await picture("editor")
	var tuning := HeftTuning.new()
	EditorInterface.edit_resource(tuning)
	await settle()
	EditorInterface.get_inspector().find_children("*", "EditorInspectorSection", true, false)[1].call("unfold")
	await picture("tuning")


## The row of a node in the scene dock.
func row_of(node: Node) -> TreeItem:
	for tree: Tree in EditorInterface.get_base_control().find_children("*", "Tree", true, false):
		var row := tree.get_root() if tree.is_visible_in_tree() else null
		while row:
			if is_same(row.get_metadata(0), node.get_path()):
				return row
			row = row.get_next_in_tree()
	return null


func check_warnings(scene: Node) -> void:
	var player := HeftPlayer.new()
	player.add_child(Skeleton3D.new())
	var probe := HeftLedgeProbe.new()
	probe.lowest = 5
	var wrong: Dictionary[Node, String] = {
		player: "humanoid", probe: "below highest", HeftBreakable.new(): "parent", HeftShake.new(): "camera",
		HeftThrowable.new(): "body", HeftBow.new(): "body", HeftGun.new(): "body"
	}
	for node in wrong:
		scene.add_child(node, true)
		node.owner = scene
	wrong[scene.get_node("HeftPlayer")] = ""
	wrong[scene.get_node("Crate/HeftBreakable")] = ""
	await picture("warnings")
	for node in wrong:
		var row := row_of(node)
		var tips := range(row.get_button_count(0)).map(func(i: int) -> String: return row.get_button_tooltip_text(0, i))
		var warning := "".join(tips.filter(func(tip: String) -> bool: return "warning" in tip))
		check(warning.is_empty() if wrong[node].is_empty() else wrong[node] in warning, "%s warns: %s" % [node, warning])
		check("heft/icons" in row.get_icon(0).resource_path, "%s has no icon" % node)


func check_help() -> void:
	var pages := {
		HeftTuning = "Steepest ground", HeftAbility = "_can_start", HeftWorld = "heft_unclimbable",
		HeftBreakable = "A plane that misses", HeftFracture = "need not be closed", HeftPlayer = "Its origin is the feet"
	}
	EditorInterface.set_main_screen_editor("Script")
	for page: String in pages:
		EditorInterface.get_script_editor().goto_help("class_name:" + page)
		await settle()
		var text := ""
		for label: RichTextLabel in EditorInterface.get_script_editor().find_children("*", "RichTextLabel", true, false):
			while label.is_visible_in_tree() and not label.is_finished():
				await settle()
			text += label.get_parsed_text() if label.is_visible_in_tree() else ""
		check(pages[page] in text, "the help of %s lacks its text" % page)
		check("currently no description" not in text, "the help of %s has a gap" % page)
	await picture("help")
