#include "method.h"

// Heft refuses what is not finite, so it is stopped here, where the error can name the argument.
static bool accept(const gd_binding *binding, void *self, const gd_value *arguments) {
    for (uint32_t i = 0; i < binding->declared.count; i++) {
        const gd_parameter *parameter = &binding->declared.parameters[i];
        const char *fault = NULL;
        if (!gd_is_finite(arguments[i])) {
            fault = "finite";
        } else if (parameter->type == GD_TYPE(OBJECT) && !gd_is_nil(arguments[i]) &&
                   !GD_ASK(arguments[i], "is_class", parameter->type_name)) {
            fault = gd_format("a %s", parameter->type_name);
        }
        if (fault != NULL) {
            gd_error(self != NULL ? gd_self(self) : GD_NIL,
                     gd_format("%s in %s must be %s, not %s", parameter->name,
                               binding->declared.result.name, fault, gd_to_text(arguments[i])));
            return false;
        }
    }
    return true;
}

static gd_value invoke(const gd_binding *binding, void *self, const gd_value *arguments) {
    gd_value result = GD_NIL;
    if (accept(binding, self, arguments)) {
        if (binding->body != NULL) {
            result = binding->body(self, arguments);
        } else if (binding->declared.count == 0) {
            result = gd_member_get(binding->member, self);
        } else {
            gd_member_set(binding->member, self, arguments[0]);
        }
    }
    gd_type type = binding->declared.result.type;
    return type == GD_TYPE(NIL) || type == GD_TYPE(OBJECT) ? result : gd_convert(type, result);
}

static bool gather(const gd_declaration *declared, const GDExtensionConstVariantPtr *given,
                   GDExtensionInt count, gd_value *arguments, GDExtensionCallError *error) {
    if (count > declared->count) {
        *error = (GDExtensionCallError){GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS, 0,
                                        (int32_t)declared->count};
        return false;
    }
    for (uint32_t i = 0; i < declared->count; i++) {
        const gd_parameter *parameter = &declared->parameters[i];
        if (i >= count && parameter->initial[0] == '\0') {
            *error =
                (GDExtensionCallError){GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS, 0, (int32_t)i + 1};
            return false;
        }
        arguments[i] = i < count ? *(const gd_value *)given[i] : gd_parse(parameter->initial);
        if (parameter->type == GD_TYPE(NIL)) {
            continue;
        }
        if (!gd.variant_can_convert_strict(gd_type_of(arguments[i]), parameter->type)) {
            *error = (GDExtensionCallError){GDEXTENSION_CALL_ERROR_INVALID_ARGUMENT, (int32_t)i,
                                            (int32_t)parameter->type};
            return false;
        }
        if (parameter->type != GD_TYPE(OBJECT)) {
            arguments[i] = gd_convert(parameter->type, arguments[i]);
        }
    }
    error->error = GDEXTENSION_CALL_OK;
    return true;
}

static void call_with_variants(void *user, GDExtensionClassInstancePtr self,
                               const GDExtensionConstVariantPtr *given, GDExtensionInt count,
                               GDExtensionVariantPtr result, GDExtensionCallError *error) {
    const gd_binding *binding = user;
    gd_entry entry = gd_enter(self);
    gd_value arguments[GD_MAX_ARGUMENTS] = {0};
    if (gather(&binding->declared, given, count, arguments, error)) {
        gd_hold(result, invoke(binding, self, arguments));
    }
    gd_leave(entry, false);
}

// `result` already holds a value of the type.
static void unwrap(gd_type type, gd_value value, GDExtensionTypePtr result) {
    if (type == GD_TYPE(NIL)) {
        gd_hold(result, value);
    } else if (type == GD_TYPE(OBJECT)) {
        GDExtensionObjectPtr object = gd.object_get_instance_from_id(gd_to_id(value));
        if (gd_is(value, "RefCounted")) {
            gd.ref_set_object(result, object);
        } else {
            *(GDExtensionObjectPtr *)result = object;
        }
    } else {
        GDExtensionPtrDestructor destroy = gd.variant_get_ptr_destructor(type);
        if (destroy != NULL) {
            destroy(result);
        }
        gd.get_variant_to_type_constructor(type)(result, &value);
    }
}

// Typed GDScript calls this way.
static void call_with_pointers(void *user, GDExtensionClassInstancePtr self,
                               const GDExtensionConstTypePtr *given, GDExtensionTypePtr result) {
    const gd_binding *binding = user;
    const gd_declaration *declared = &binding->declared;
    gd_entry entry = gd_enter(self);
    gd_value arguments[GD_MAX_ARGUMENTS] = {0};
    for (uint32_t i = 0; i < declared->count; i++) {
        gd_type type = declared->parameters[i].type;
        if (given[i] != NULL) {
            arguments[i] =
                type == GD_TYPE(NIL) ? *(const gd_value *)given[i] : gd_wrap(type, given[i]);
        }
    }
    gd_value value = invoke(binding, self, arguments);
    if (declared->result.type_name[0] != '\0' && result != NULL) {
        unwrap(declared->result.type, value, result);
    }
    gd_leave(entry, false);
}

void gd_binding_register(const char *class_name, gd_binding *binding) {
    const gd_declaration *declared = &binding->declared;
    GDExtensionPropertyInfo result = gd_parameter_info(&declared->result);
    GDExtensionPropertyInfo parameters[GD_MAX_ARGUMENTS];
    GDExtensionClassMethodArgumentMetadata metadata[GD_MAX_ARGUMENTS] = {0};
    gd_value defaults[GD_MAX_ARGUMENTS];
    GDExtensionVariantPtr default_pointers[GD_MAX_ARGUMENTS];
    uint32_t default_count = 0;
    for (uint32_t i = 0; i < declared->count; i++) {
        parameters[i] = gd_parameter_info(&declared->parameters[i]);
        if (declared->parameters[i].initial[0] != '\0') {
            defaults[i] = gd_parse(declared->parameters[i].initial);
            default_pointers[default_count++] = &defaults[i];
        }
    }
    GDExtensionClassMethodInfo info = {
        .name = result.name,
        .method_userdata = binding,
        .call_func = call_with_variants,
        .ptrcall_func = call_with_pointers,
        .method_flags = GDEXTENSION_METHOD_FLAGS_DEFAULT |
                        (declared->is_static ? GDEXTENSION_METHOD_FLAG_STATIC : 0),
        .has_return_value = declared->result.type_name[0] != '\0',
        .return_value_info = &result,
        .argument_count = declared->count,
        .arguments_info = parameters,
        .arguments_metadata = metadata,
        .default_argument_count = default_count,
        .default_arguments = default_pointers};
    gd.classdb_register_extension_class_method(gd.library, gd_intern(class_name), &info);
}

void gd_virtual_register(const char *class_name, const gd_declaration *declared) {
    GDExtensionPropertyInfo parameters[GD_MAX_ARGUMENTS];
    GDExtensionClassMethodArgumentMetadata metadata[GD_MAX_ARGUMENTS] = {0};
    for (uint32_t i = 0; i < declared->count; i++) {
        parameters[i] = gd_parameter_info(&declared->parameters[i]);
    }
    GDExtensionClassVirtualMethodInfo info = {.name = gd_name_pointer(declared->result.name),
                                              .method_flags = GDEXTENSION_METHOD_FLAG_VIRTUAL,
                                              .return_value = gd_parameter_info(&declared->result),
                                              .argument_count = declared->count,
                                              .arguments = parameters,
                                              .arguments_metadata = metadata};
    gd.classdb_register_extension_class_virtual_method(gd.library, gd_intern(class_name), &info);
}
