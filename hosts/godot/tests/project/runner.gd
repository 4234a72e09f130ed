## Runs each test_ method of each script in cases/, in a scene of its own. Arguments after "--"
## choose tests by a part of their names. An error that a test does not expect fails it, and so does
## a node that it leaves behind.
extends SceneTree

const Case = preload("res://case.gd")


class Log:
	extends Logger
	var errors: Array[String] = []

	func _log_error(_function, _file, _line, code, rationale, _notify, _type, _backtraces):
		# Jolt says this when a busy machine keeps its threads waiting.
		if "maximum number of jobs" not in code + rationale:
			errors.append(code + " " + rationale)


func _initialize():
	var log := Log.new()
	OS.add_logger(log)
	await process_frame
	var passed := 0
	var failed := 0
	for file in DirAccess.get_files_at("res://cases"):
		if not file.ends_with(".gd"):
			continue
		var script: GDScript = load("res://cases/" + file)
		if not script.can_instantiate():
			failed += 1
			continue
		for method in script.get_script_method_list():
			var title: String = file.get_basename() + "." + method.name
			if method.name.begins_with("test_") and is_chosen(title):
				var faults := await run(script, method.name, log)
				for fault in faults:
					print("FAILED %s: %s" % [title, fault])
				passed += int(faults.is_empty())
				failed += int(not faults.is_empty())
	var engine = ProjectSettings.get_setting_with_override("physics/3d/physics_engine")
	print("%s: %d passed, %d failed" % [engine, passed, failed])
	OS.remove_logger(log)
	quit(0 if failed == 0 and passed > 0 else 1)


func is_chosen(title: String) -> bool:
	var words := Array(OS.get_cmdline_user_args())
	return words.is_empty() or words.any(func(word): return word in title)


func run(script: GDScript, method: String, log: Log) -> Array[String]:
	log.errors.clear()
	var orphans := Node.get_orphan_node_ids().size()
	var case: Case = script.new()
	case.name = "Case"
	case.errors = log.errors
	root.add_child(case)
	await physics_frame
	await case.call(method)
	var faults := case.faults
	if case.checks == 0 and not case.skipped:
		faults.append("it checked nothing")
	case.queue_free()
	await process_frame
	await process_frame
	Engine.physics_ticks_per_second = 60
	physics_interpolation = false
	for error in log.errors:
		faults.append("unexpected error: " + error)
	if Node.get_orphan_node_ids().size() != orphans:
		faults.append("it left orphan nodes")
	return faults
