// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <gst/gst.h>

#include "tests/support/dice.h"

namespace cufilters::test {

/// Gives a valid value to one of the properties that may change while playing.
void change_random_property(GstElement* filter, Dice& dice);

}  // namespace cufilters::test
