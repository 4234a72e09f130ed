#include "class.h"

#include "help.h"
#include "method.h"

#include <string.h>

typedef struct registered {
    const gd_class *of;
    gd_list members, bindings;
    gd_help help; // while it is being registered
    gd_value page;
} registered;

static gd_list classes;

static registered *latest(void) {
    return classes.items[classes.count - 1];
}

static GDExtensionObjectPtr create_instance(void *user, GDExtensionBool notify) {
    const registered *class = user;
    GDExtensionObjectPtr object = gd.classdb_construct_object2(gd_intern(class->of->parent));
    gd_instance *instance =
        gd_allocate(class->of->size > 0 ? class->of->size : sizeof(gd_instance));
    instance->of = class->of;
    gd_instance_bind(instance, object);
    gd_scope scope = gd_scope_open();
    for (uint32_t i = 0; i < class->members.count; i++) {
        gd_member_reset(class->members.items[i], instance);
    }
    if (class->of->create != NULL) {
        class->of->create(instance);
    }
    // A Variant would take a new resource's first reference, and free it on going.
    if (notify && strcmp(class->of->parent, "Resource") != 0) {
        GD_CALL(gd_self(instance), "notification", GD_POSTINITIALIZE);
    }
    gd_scope_close(scope);
    return object;
}

gd_value gd_class_new(const gd_class *of) {
    uint32_t index = 0;
    while (((registered *)classes.items[index])->of != of) {
        index++;
    }
    GDExtensionObjectPtr object = create_instance(classes.items[index], true);
    return gd_wrap(GD_TYPE(OBJECT), &object);
}

static void free_instance(void *user, GDExtensionClassInstancePtr self) {
    const registered *class = user;
    gd_instance *instance = self;
    gd_entry entry = gd_enter(instance);
    instance->freed = true;
    if (class->of->destroy != NULL) {
        class->of->destroy(instance);
    }
    for (uint32_t i = 0; i < class->members.count; i++) {
        gd_member_release(class->members.items[i], instance);
    }
    instance->id = 0;
    gd_leave(entry, true);
}

static void notify(GDExtensionClassInstancePtr self, int32_t what, GDExtensionBool reversed) {
    (void)reversed;
    gd_instance *instance = self;
    if (instance->of->notify != NULL) {
        gd_entry entry = gd_enter(instance);
        instance->of->notify(self, what);
        gd_leave(entry, true);
    }
}

static void give_warnings(GDExtensionClassInstancePtr self,
                          const GDExtensionConstTypePtr *arguments, GDExtensionTypePtr result) {
    (void)arguments;
    gd_entry entry = gd_enter(self);
    gd_value warnings = gd_convert(GD_TYPE(PACKED_STRING_ARRAY), GD_NIL);
    entry.instance->of->warn(self, warnings);
    gd.variant_get_ptr_destructor(GD_TYPE(PACKED_STRING_ARRAY))(result);
    gd.get_variant_to_type_constructor(GD_TYPE(PACKED_STRING_ARRAY))(result, &warnings);
    gd_leave(entry, true);
}

static void pass_input(void *self, const GDExtensionConstTypePtr *arguments, bool unhandled) {
    gd_entry entry = gd_enter(self);
    entry.instance->of->input(self, gd_wrap(GD_TYPE(OBJECT), arguments[0]), unhandled);
    gd_leave(entry, true);
}

static void take_input(GDExtensionClassInstancePtr self, const GDExtensionConstTypePtr *arguments,
                       GDExtensionTypePtr result) {
    (void)result;
    pass_input(self, arguments, false);
}

static void take_unhandled_input(GDExtensionClassInstancePtr self,
                                 const GDExtensionConstTypePtr *arguments,
                                 GDExtensionTypePtr result) {
    (void)result;
    pass_input(self, arguments, true);
}

static GDExtensionClassCallVirtual find_virtual(void *user, GDExtensionConstStringNamePtr name,
                                                uint32_t hash) {
    (void)hash;
    const gd_class *of = ((registered *)user)->of;
    const void *wanted = ((const gd_word *)name)->opaque;
    if (of->warn != NULL && wanted == gd_intern("_get_configuration_warnings")->opaque) {
        return give_warnings;
    }
    if (of->input != NULL && wanted == gd_intern("_input")->opaque) {
        return take_input;
    }
    if (of->input != NULL && wanted == gd_intern("_unhandled_input")->opaque) {
        return take_unhandled_input;
    }
    return NULL;
}

static void bind(gd_binding binding) {
    gd_binding *kept = gd_allocate(sizeof *kept);
    *kept = binding;
    gd_list_add(&latest()->bindings, kept);
    gd_binding_register(latest()->of->name, kept);
}

void gd_class_add_methods(const gd_method *rows) {
    for (const gd_method *row = rows; row != NULL && row->declaration != NULL; row++) {
        gd_declaration declared = gd_declaration_read(row->declaration);
        if (row->body != NULL) {
            bind((gd_binding){.declared = declared, .body = row->body});
        } else {
            gd_virtual_register(latest()->of->name, &declared);
        }
        gd_help_method(&latest()->help, &declared, row);
    }
}

void gd_class_add_signals(const gd_method *rows) {
    for (const gd_method *row = rows; row != NULL && row->declaration != NULL; row++) {
        gd_declaration declared = gd_declaration_read(row->declaration);
        GDExtensionPropertyInfo parameters[GD_MAX_ARGUMENTS];
        for (uint32_t i = 0; i < declared.count; i++) {
            parameters[i] = gd_parameter_info(&declared.parameters[i]);
        }
        gd.classdb_register_extension_class_signal(gd.library, gd_intern(latest()->of->name),
                                                   gd_name_pointer(declared.result.name),
                                                   parameters, declared.count);
        gd_help_signal(&latest()->help, &declared, row);
    }
}

static GDExtensionPropertyInfo describe_member(const gd_member *member) {
    const uint32_t usages[] = {
        [GD_EXPORTED] = GD_USAGE_STORAGE | GD_USAGE_EDITOR, [GD_UNSAVED] = GD_USAGE_EDITOR};
    GDExtensionPropertyInfo info = gd_parameter_info(&member->declared);
    info.usage = usages[member->row.access];
    if (member->row.hint != GD_HINT_NONE) {
        info.hint = member->row.hint;
        info.hint_string = gd_string_pointer(member->row.hint_text ? member->row.hint_text : "");
    } else if (info.type == GD_TYPE(OBJECT)) {
        info.hint = member->is_node ? GD_HINT_NODE_TYPE : GD_HINT_RESOURCE_TYPE;
        info.hint_string = gd_string_pointer(member->declared.type_name);
    }
    return info;
}

void gd_class_add_property(const gd_property *row) {
    const gd_word *class_name = gd_intern(latest()->of->name);
    if (row->access == GD_GROUP) {
        gd.classdb_register_extension_class_property_group(
            gd.library, class_name, gd_string_pointer(row->declaration),
            gd_string_pointer(row->hint_text != NULL ? row->hint_text : ""));
        return;
    }
    gd_member *member = gd_allocate(sizeof *member);
    *member = gd_member_make(row);
    gd_list_add(&latest()->members, member);
    const gd_parameter *declared = &member->declared;
    const char *type =
        declared->typed_array ? gd_format("Array[%s]", declared->type_name) : declared->type_name;
    const char *getter = gd_format("get_%s", declared->name);
    const char *setter = row->access != GD_READ_ONLY ? gd_format("set_%s", declared->name) : "";
    bind((gd_binding){gd_declaration_read(gd_format("%s() -> %s", getter, type)), NULL, member});
    if (*setter != '\0') {
        bind((gd_binding){gd_declaration_read(gd_format("%s(value: %s)", setter, type)), NULL,
                          member});
    }
    GDExtensionPropertyInfo info = describe_member(member);
    gd.classdb_register_extension_class_property(gd.library, class_name, &info,
                                                 gd_name_pointer(setter), gd_name_pointer(getter));
    gd_help_member(&latest()->help, member);
}

void gd_class_add_properties(const gd_property *rows) {
    for (const gd_property *row = rows; row != NULL && row->declaration != NULL; row++) {
        gd_class_add_property(row);
    }
}

void gd_class_add_constant(const gd_constant *row) {
    bool is_bits = strstr(row->enumeration, "Flags") != NULL;
    gd.classdb_register_extension_class_integer_constant(
        gd.library, gd_intern(latest()->of->name), gd_name_pointer(row->enumeration),
        gd_name_pointer(row->name), row->value, is_bits);
    gd_help_constant(&latest()->help, row, is_bits);
}

void gd_class_register(const gd_class *of) {
    gd_scope scope = gd_scope_open();
    registered *class = gd_allocate(sizeof *class);
    class->of = of;
    class->help = (gd_help){gd_array(), gd_array(), gd_array(), gd_array()};
    gd_list_add(&classes, class);
    GDExtensionClassCreationInfo5 info = {.is_abstract = of->size == 0,
                                          .is_exposed = of->brief != NULL,
                                          .notification_func = notify,
                                          .create_instance_func = create_instance,
                                          .free_instance_func = free_instance,
                                          .get_virtual_func = find_virtual,
                                          .class_userdata = class};
    gd.classdb_register_extension_class5(gd.library, gd_intern(of->name), gd_intern(of->parent),
                                         &info);
    gd_class_add_methods(of->methods);
    gd_class_add_signals(of->signals);
    gd_class_add_properties(of->properties);
    if (of->extend != NULL) {
        of->extend();
    }
    if (of->brief != NULL) {
        gd_hold(&class->page, gd_help_page(&class->help, of));
    }
    gd_scope_close(scope);
}

void gd_classes_show_help(GDExtensionsInterfaceEditorHelpLoadXmlFromUtf8Chars load) {
    for (uint32_t i = 0; i < classes.count; i++) {
        const registered *class = classes.items[i];
        if (!gd_is_nil(class->page)) {
            load(gd_to_text(class->page));
        }
    }
}

static void free_all(gd_list *list) {
    for (uint32_t i = 0; i < list->count; i++) {
        gd_free(list->items[i]);
    }
    gd_list_release(list);
}

void gd_classes_unregister(void) {
    for (uint32_t i = classes.count; i-- > 0;) {
        registered *class = classes.items[i];
        gd.classdb_unregister_extension_class(gd.library, gd_intern(class->of->name));
        free_all(&class->members);
        free_all(&class->bindings);
        gd_hold(&class->page, GD_NIL);
    }
    free_all(&classes);
}
