// The functions that Godot hands to an extension, and the engine's numbers that this one uses.
#ifndef HEFT_GODOT_API_H
#define HEFT_GODOT_API_H

#include <gdextension_interface.h>
#include <stdbool.h>

#define GD_FUNCTIONS(X)                                                                            \
    X(MemRealloc, mem_realloc)                                                                     \
    X(MemFree, mem_free)                                                                           \
    X(PrintError, print_error)                                                                     \
    X(PrintWarning, print_warning)                                                                 \
    X(VariantNewCopy, variant_new_copy)                                                            \
    X(VariantDestroy, variant_destroy)                                                             \
    X(VariantCall, variant_call)                                                                   \
    X(VariantConstruct, variant_construct)                                                         \
    X(VariantGet, variant_get)                                                                     \
    X(VariantSet, variant_set)                                                                     \
    X(VariantBooleanize, variant_booleanize)                                                       \
    X(VariantStringify, variant_stringify)                                                         \
    X(VariantGetType, variant_get_type)                                                            \
    X(VariantGetTypeName, variant_get_type_name)                                                   \
    X(VariantGetObjectInstanceId, variant_get_object_instance_id)                                  \
    X(VariantCanConvertStrict, variant_can_convert_strict)                                         \
    X(GetVariantFromTypeConstructor, get_variant_from_type_constructor)                            \
    X(GetVariantToTypeConstructor, get_variant_to_type_constructor)                                \
    X(GetVariantGetInternalPtrFunc, variant_get_ptr_internal_getter)                               \
    X(VariantGetPtrDestructor, variant_get_ptr_destructor)                                         \
    X(VariantGetPtrUtilityFunction, variant_get_ptr_utility_function)                              \
    X(StringNewWithUtf8Chars, string_new_with_utf8_chars)                                          \
    X(StringToUtf8Chars, string_to_utf8_chars)                                                     \
    X(StringNameNewWithLatin1Chars, string_name_new_with_latin1_chars)                             \
    X(PackedByteArrayOperatorIndexConst, packed_byte_array_operator_index_const)                   \
    X(PackedInt32ArrayOperatorIndexConst, packed_int32_array_operator_index_const)                 \
    X(PackedFloat32ArrayOperatorIndexConst, packed_float32_array_operator_index_const)             \
    X(PackedVector2ArrayOperatorIndexConst, packed_vector2_array_operator_index_const)             \
    X(PackedVector3ArrayOperatorIndexConst, packed_vector3_array_operator_index_const)             \
    X(PackedColorArrayOperatorIndexConst, packed_color_array_operator_index_const)                 \
    X(ArraySetTyped, array_set_typed)                                                              \
    X(ObjectDestroy, object_destroy)                                                               \
    X(ObjectCastTo, object_cast_to)                                                                \
    X(ObjectSetInstance, object_set_instance)                                                      \
    X(ObjectGetInstanceBinding, object_get_instance_binding)                                       \
    X(ObjectSetInstanceBinding, object_set_instance_binding)                                       \
    X(ObjectGetInstanceFromId, object_get_instance_from_id)                                        \
    X(ObjectGetInstanceId, object_get_instance_id)                                                 \
    X(ObjectHasScriptMethod, object_has_script_method)                                             \
    X(GlobalGetSingleton, global_get_singleton)                                                    \
    X(RefSetObject, ref_set_object)                                                                \
    X(CallableCustomCreate2, callable_custom_create2)                                              \
    X(ClassdbConstructObject, classdb_construct_object)                                            \
    X(ClassdbConstructObject2, classdb_construct_object2)                                          \
    X(ClassdbGetClassTag, classdb_get_class_tag)                                                   \
    X(ClassdbRegisterExtensionClass5, classdb_register_extension_class5)                           \
    X(ClassdbRegisterExtensionClassMethod, classdb_register_extension_class_method)                \
    X(ClassdbRegisterExtensionClassVirtualMethod, classdb_register_extension_class_virtual_method) \
    X(ClassdbRegisterExtensionClassIntegerConstant,                                                \
      classdb_register_extension_class_integer_constant)                                           \
    X(ClassdbRegisterExtensionClassProperty, classdb_register_extension_class_property)            \
    X(ClassdbRegisterExtensionClassPropertyGroup, classdb_register_extension_class_property_group) \
    X(ClassdbRegisterExtensionClassSignal, classdb_register_extension_class_signal)                \
    X(ClassdbUnregisterExtensionClass, classdb_unregister_extension_class)

typedef struct gd_api {
#define GD_DECLARE(type, name) GDExtensionInterface##type name;
    GD_FUNCTIONS(GD_DECLARE)
#undef GD_DECLARE
    GDExtensionClassLibraryPtr library;
} gd_api;

extern gd_api gd;

// False when this Godot lacks one of them.
bool gd_api_load(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library);

typedef GDExtensionVariantType gd_type;
#define GD_TYPE(name) GDEXTENSION_VARIANT_TYPE_##name

typedef enum gd_notification {
    GD_POSTINITIALIZE = 0,
    GD_ENTER_TREE = 10,
    GD_EXIT_TREE = 11,
    GD_READY = 13,
    GD_PAUSED = 14,
    GD_UNPAUSED = 15,
    GD_PHYSICS_PROCESS = 16,
    GD_PROCESS = 17,
    GD_PARENTED = 18,
    GD_CHILD_ORDER_CHANGED = 24,
    GD_TRANSFORM_CHANGED = 2000,
} gd_notification;

typedef enum gd_hint {
    GD_HINT_NONE = 0,
    GD_HINT_RANGE = 1,
    GD_HINT_ENUM = 2,
    GD_HINT_FLAGS = 6,
    GD_HINT_LAYERS = 11,
    GD_HINT_RESOURCE_TYPE = 17,
    GD_HINT_ARRAY_TYPE = 31,
    GD_HINT_NODE_TYPE = 34,
} gd_hint;

typedef enum gd_usage {
    GD_USAGE_STORAGE = 1 << 1,
    GD_USAGE_EDITOR = 1 << 2,
    GD_USAGE_NIL_IS_VARIANT = 1 << 17,
} gd_usage;

enum {
    GD_INTERNAL_BACK = 2,     // Node.InternalMode
    GD_INTERPOLATION_OFF = 2, // Node.PhysicsInterpolationMode
};

#endif
