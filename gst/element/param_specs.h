// SPDX-License-Identifier: LGPL-2.1-or-later
// Properties as GObject has them.
#pragma once

#include <gst/gst.h>

#include "filters/common/property.h"

namespace cufilters::gst {

/// The property's present value becomes the default.
GParamSpec* make_param_spec(const Property& property);

/// A string is borrowed.
Property::Value value_of(const GValue* value);
void assign(GValue* to, const Property::Value& value);

}  // namespace cufilters::gst
