// SPDX-License-Identifier: LGPL-2.1-or-later
#include "gst/elements/detector.h"
#include "gst/elements/elements.h"

namespace cufilters::gst {

FilterDefinition define_laplacian() {
  static const GType output_type =
      register_enum("GstCuFiltersLaplacianOutput",
                    {choice(LaplacianOutput::with_sign, "signed", "Zero is middle gray"),
                     choice(LaplacianOutput::magnitude, "magnitude", "Zero is black")});

  PropertyTable<LaplacianSettings> properties;
  properties.add({"sigma", "Sigma", "The Gaussian's standard deviation, in luma pixels"},
                 &LaplacianSettings::sigma, 0.5, 16);
  properties.add({"radius", "Radius",
                  "How far the kernel reaches from its centre, in luma pixels (-1 = four sigmas; "
                  "0 counts as 1)"},
                 &LaplacianSettings::radius, LaplacianSettings::kFromSigma, 64);
  properties.add({"output", "Output", "Whether to draw the response with its sign"},
                 &LaplacianSettings::output, output_type);
  return define_detector({"culaplacian", "GstCuLaplacian", "Laplacian of Gaussian",
                          "Draws the curvature of the smoothed luma, which marks blobs and edges"},
                         properties);
}

}  // namespace cufilters::gst
