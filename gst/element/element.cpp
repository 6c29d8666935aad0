// SPDX-License-Identifier: LGPL-2.1-or-later
// The GObject side of the elements: types, properties and pad templates.
#include "gst/element/element.h"

#include <memory>

#include "gst/element/element_state.h"
#include "gst/element/transform_methods.h"
#include "gst/gpu/gpu.h"
#include "gst/live_settings.h"
#include "gst/memory/gl/gl_memory.h"
#include "gst/negotiation/overlays.h"
#include "gst/negotiation/size_limit.h"
#include "gst/support/errors.h"
#include "gst/video/video_format.h"

namespace cufilters::gst {
namespace {

struct ElementClass : GstBaseTransformClass {
  const FilterDefinition* filter;
  const std::vector<Property>* live_properties;
};

// A property's id is its row in its class's table, counted from 1.
const Property& row(const std::vector<Property>& table, guint id) {
  return table[id - 1];
}

void install(GObjectClass* object_class, const std::vector<Property>& table) {
  guint id = 1;
  for (const Property& property : table) {
    g_object_class_install_property(object_class, id++, property.make_spec());
  }
}

guint stats_id() {
  return ElementState::processor_properties().size() + 1;
}

void set_base_property(GObject* object, guint id, const GValue* value, GParamSpec* spec) {
  guarded(GST_ELEMENT_CAST(object), [&] {
    state_of(object).set_processor_property(row(ElementState::processor_properties(), id), spec,
                                            value);
  });
}

void get_base_property(GObject* object, guint id, GValue* value, GParamSpec* /*spec*/) {
  guarded(GST_ELEMENT_CAST(object), [&] {
    const ElementState& state = state_of(object);
    if (id == stats_id()) return g_value_take_boxed(value, state.stats().release());
    state.processor_settings().get(row(ElementState::processor_properties(), id), value);
  });
}

const Property& live_property(GObject* object, guint id) {
  return row(*reinterpret_cast<ElementClass*>(G_OBJECT_GET_CLASS(object))->live_properties, id);
}

void set_filter_property(GObject* object, guint id, const GValue* value, GParamSpec* spec) {
  guarded(GST_ELEMENT_CAST(object),
          [&] { state_of(object).set_live_property(live_property(object, id), spec, value); });
}

void get_filter_property(GObject* object, guint id, GValue* value, GParamSpec* /*spec*/) {
  guarded(GST_ELEMENT_CAST(object),
          [&] { state_of(object).live_settings().get(live_property(object, id), value); });
}

void finalize(GObject* object) noexcept {
  std::destroy_at(&state_of(object));
  G_OBJECT_CLASS(g_type_class_peek(GST_TYPE_BASE_TRANSFORM))->finalize(object);
}

// GObject has no way for these three to fail, and itself aborts when memory runs out.
void init_base_class(gpointer type_class, gpointer /*data*/) noexcept {
  GObjectClass* object_class = G_OBJECT_CLASS(type_class);
  object_class->set_property = set_base_property;
  object_class->get_property = get_base_property;
  object_class->finalize = finalize;
  install(object_class, ElementState::processor_properties());
  g_object_class_install_property(
      object_class, stats_id(),
      g_param_spec_boxed("stats", "Statistics",
                         "The back end; counts of frames, uploads and downloads; and the average "
                         "time of filtering a frame, in nanoseconds",
                         GST_TYPE_STRUCTURE,
                         static_cast<GParamFlags>(G_PARAM_READABLE | G_PARAM_STATIC_STRINGS)));

  const Ref<GstCaps> caps =
      with_and_without_overlays(supported_caps(built_with_cuda_memory(), built_with_gl_memory()));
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
  explain_size_limit(GST_BASE_TRANSFORM_SINK_PAD(instance));
  gst_base_transform_set_qos_enabled(GST_BASE_TRANSFORM_CAST(instance), TRUE);
  // Else the input's kind of memory would decide the output's.
  gst_base_transform_set_prefer_passthrough(GST_BASE_TRANSFORM_CAST(instance), FALSE);
}

void init_filter_class(gpointer type_class, gpointer definition) noexcept {
  const auto& filter = *static_cast<const FilterDefinition*>(definition);
  auto& element_class = *static_cast<ElementClass*>(type_class);
  element_class.filter = &filter;
  // A static type's class is never finalised.
  element_class.live_properties = new std::vector<Property>(live_properties(filter));

  GObjectClass* object_class = G_OBJECT_CLASS(type_class);
  object_class->set_property = set_filter_property;
  object_class->get_property = get_filter_property;
  install(object_class, *element_class.live_properties);
  gst_element_class_set_static_metadata(GST_ELEMENT_CLASS(type_class), filter.names.title,
                                        "Filter/Effect/Video", filter.names.description,
                                        "The gst-cufilters project");
}

}  // namespace

GType base_element_type() {
  static const GType type = g_type_register_static_simple(
      GST_TYPE_BASE_TRANSFORM, "GstCuFilter", sizeof(ElementClass), init_base_class,
      sizeof(Element), init_base_instance, G_TYPE_FLAG_ABSTRACT);
  return type;
}

GType element_type(const FilterDefinition& filter) {
  if (const GType known = g_type_from_name(filter.names.type)) return known;
  GTypeInfo info{};
  info.class_size = sizeof(ElementClass);
  info.class_init = init_filter_class;
  info.class_data = &filter;
  info.instance_size = sizeof(Element);
  return g_type_register_static(base_element_type(), filter.names.type, &info, GTypeFlags{});
}

}  // namespace cufilters::gst
