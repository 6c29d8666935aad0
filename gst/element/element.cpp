// SPDX-License-Identifier: LGPL-2.1-or-later
// The GObject side of the elements: types, properties and pad templates.
#include "gst/element/element.h"

#include <memory>

#include "gst/element/element_state.h"
#include "gst/element/param_specs.h"
#include "gst/element/transform_methods.h"
#include "gst/negotiation/caps.h"
#include "gst/support/errors.h"

namespace cufilters::gst {
namespace {

struct ElementClass : GstBaseTransformClass {
  const Filter* filter;
};

// The others' ids follow, in the order of Settings::properties().
constexpr guint kStatsId = 1;
constexpr guint kFirstId = 2;

void set_property(GObject* object, guint id, const GValue* value, GParamSpec* /*spec*/) {
  GstElement* element = GST_ELEMENT_CAST(object);
  guarded(element, [&] {
    if (const auto warning = state_of(object).settings().set(id - kFirstId, value_of(value))) {
      post_warning(element, *warning);
    }
  });
}

void get_property(GObject* object, guint id, GValue* value, GParamSpec* /*spec*/) {
  guarded(GST_ELEMENT_CAST(object), [&] {
    ElementState& state = state_of(object);
    if (id == kStatsId) return g_value_take_boxed(value, state.stats().release());
    state.settings().get(id - kFirstId, [&](const Property::Value& own) { assign(value, own); });
  });
}

/// Those that the class does not inherit.
void install(GObjectClass* object_class, const Properties& properties) {
  object_class->set_property = set_property;
  object_class->get_property = get_property;
  for (guint index = 0; index < properties.size(); ++index) {
    if (g_object_class_find_property(object_class, properties[index].label.name) != nullptr)
      continue;
    g_object_class_install_property(object_class, kFirstId + index,
                                    make_param_spec(properties[index]));
  }
}

void finalize(GObject* object) noexcept {
  std::destroy_at(&state_of(object));
  G_OBJECT_CLASS(g_type_class_peek(GST_TYPE_BASE_TRANSFORM))->finalize(object);
}

// GObject has no way for these three to fail, and itself aborts when memory runs out.
void init_base_class(gpointer type_class, gpointer /*data*/) noexcept {
  GObjectClass* object_class = G_OBJECT_CLASS(type_class);
  object_class->finalize = finalize;
  install(object_class, ProcessorSettings().properties());
  g_object_class_install_property(
      object_class, kStatsId,
      g_param_spec_boxed("stats", "Statistics",
                         "The back end; counts of frames, uploads and downloads; and the average "
                         "time of filtering a frame, in nanoseconds",
                         GST_TYPE_STRUCTURE,
                         static_cast<GParamFlags>(G_PARAM_READABLE | G_PARAM_STATIC_STRINGS)));

  const Ref<GstCaps> caps = template_caps();
  GstElementClass* element_class = GST_ELEMENT_CLASS(type_class);
  gst_element_class_add_pad_template(
      element_class, gst_pad_template_new("sink", GST_PAD_SINK, GST_PAD_ALWAYS, caps.get()));
  gst_element_class_add_pad_template(
      element_class, gst_pad_template_new("src", GST_PAD_SRC, GST_PAD_ALWAYS, caps.get()));

  install_transform_methods(*GST_BASE_TRANSFORM_CLASS(type_class));
}

void init_base_instance(GTypeInstance* instance, gpointer type_class) noexcept {
  std::construct_at(&state_of(instance), GST_ELEMENT_CAST(instance),
                    *static_cast<ElementClass*>(type_class)->filter);
  install_pad_functions(GST_BASE_TRANSFORM_CAST(instance));
  gst_base_transform_set_qos_enabled(GST_BASE_TRANSFORM_CAST(instance), TRUE);
  // Else the input's kind of memory would decide the output's.
  gst_base_transform_set_prefer_passthrough(GST_BASE_TRANSFORM_CAST(instance), FALSE);
}

void init_filter_class(gpointer type_class, gpointer definition) noexcept {
  const auto& filter = *static_cast<const Filter*>(definition);
  static_cast<ElementClass*>(type_class)->filter = &filter;
  install(G_OBJECT_CLASS(type_class), Settings(filter).properties());
  gst_element_class_set_static_metadata(GST_ELEMENT_CLASS(type_class), filter.names.title,
                                        "Filter/Effect/Video", filter.names.description,
                                        "The gst-cufilters project");
}

GType base_element_type() {
  static const GType type = g_type_register_static_simple(
      GST_TYPE_BASE_TRANSFORM, "GstCuFilter", sizeof(ElementClass), init_base_class,
      sizeof(Element), init_base_instance, G_TYPE_FLAG_ABSTRACT);
  return type;
}

}  // namespace

GType element_type(const Filter& filter) {
  if (const GType known = g_type_from_name(filter.names.type)) return known;
  GTypeInfo info{};
  info.class_size = sizeof(ElementClass);
  info.class_init = init_filter_class;
  info.class_data = &filter;
  info.instance_size = sizeof(Element);
  return g_type_register_static(base_element_type(), filter.names.type, &info, GTypeFlags{});
}

}  // namespace cufilters::gst
