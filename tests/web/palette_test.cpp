#include "web/ui/palette.h"

#include <algorithm>
#include <array>
#include <cmath>

#include <gtest/gtest.h>

namespace spillway::web {
namespace {

using Triple = std::array<double, 3>;
using Matrix = std::array<Triple, 3>;

// What is left of linear RGB with all three kinds of cone, and without the long, the medium and the short ones, in the
// model of Machado, Oliveira and Fernandes.
constexpr Matrix kEyes[] = {
    {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}},
    {{{0.152286, 1.052583, -0.204868}, {0.114503, 0.786281, 0.099216}, {-0.003882, -0.048116, 1.051998}}},
    {{{0.367322, 0.860646, -0.227968}, {0.280085, 0.672501, 0.047413}, {-0.011820, 0.042940, 0.968881}}},
    {{{1.255528, -0.076749, -0.178779}, {-0.078411, 0.930809, 0.147602}, {0.004733, 0.691367, 0.303900}}},
};

// From linear RGB to CIE XYZ, with white at 1 in each.
constexpr Matrix kToXyz = {{{0.4339, 0.3762, 0.1899}, {0.2126, 0.7152, 0.0722}, {0.0177, 0.1095, 0.8728}}};

Triple times(const Matrix& matrix, const Triple& column) {
  Triple product{};
  std::transform(matrix.begin(), matrix.end(), product.begin(), [&](const Triple& row) {
    return std::clamp(row[0] * column[0] + row[1] * column[1] + row[2] * column[2], 0.0, 1.0);
  });
  return product;
}

Triple channelsOf(Colour colour) {
  return {(colour & 0xff) / 255.0, (colour >> 8 & 0xff) / 255.0, (colour >> 16 & 0xff) / 255.0};
}

Triple linear(Triple channels) {
  for (double& each : channels) each = each <= 0.04045 ? each / 12.92 : std::pow((each + 0.055) / 1.055, 2.4);
  return channels;
}

Triple tinted(Colour surface, Colour tint, double alpha) {
  Triple mixed = channelsOf(surface);
  for (size_t index = 0; index < mixed.size(); ++index)
    mixed[index] += alpha * (channelsOf(tint)[index] - mixed[index]);
  return mixed;
}

// As WCAG defines it.
double contrastOf(const Triple& ink, const Triple& surface) {
  const double first = times(kToXyz, linear(ink))[1] + 0.05;
  const double second = times(kToXyz, linear(surface))[1] + 0.05;
  return std::max(first, second) / std::min(first, second);
}

Triple labOf(Colour colour, const Matrix& eye) {
  Triple xyz = times(kToXyz, times(eye, linear(channelsOf(colour))));
  for (double& each : xyz) each = each > 0.008856 ? std::cbrt(each) : 7.787 * each + 16.0 / 116;
  return {116 * xyz[1] - 16, 500 * (xyz[0] - xyz[1]), 200 * (xyz[1] - xyz[2])};
}

// The distance in CIELAB, to the eye for which it is least. One of about 2 can just be seen.
double differenceOf(Colour first, Colour second) {
  double least = INFINITY;
  for (const Matrix& eye : kEyes) {
    const Triple a = labOf(first, eye);
    const Triple b = labOf(second, eye);
    least = std::min(least, std::hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]));
  }
  return least;
}

std::array<Colour, 8> huesOf(const Palette& p) {
  return {p.blue, p.teal, p.green, p.yellow, p.orange, p.red, p.pink, p.violet};
}

void expectLegible(const Palette& palette, Colour ink) {
  const Triple litRow = tinted(palette.panel, palette.blue, 0.16);
  for (const Triple& surface : {channelsOf(palette.ground), channelsOf(palette.panel), channelsOf(palette.header),
                                channelsOf(palette.raised), litRow}) {
    EXPECT_GE(contrastOf(channelsOf(ink), surface), 4.5) << std::hex << ink;
  }
}

TEST(Palette, TheMeasuresKnowBadColours) {
  EXPECT_NEAR(contrastOf(channelsOf(rgb(0x000000)), channelsOf(rgb(0xffffff))), 21, 0.01);
  EXPECT_NEAR(contrastOf(channelsOf(rgb(0x777777)), channelsOf(rgb(0xffffff))), 4.48, 0.01);
  EXPECT_LT(differenceOf(rgb(0x7cb7ff), rgb(0xbda4ff)), 10);
}

TEST(Palette, EveryInkHasContrastOnEverySurface) {
  for (const Palette& palette : {kDarkPalette, kLightPalette}) {
    for (const Colour ink : {palette.text, palette.muted, palette.faint}) expectLegible(palette, ink);
    for (const Colour ink : huesOf(palette)) expectLegible(palette, ink);
  }
}

TEST(Palette, HuesStayApartForColourBlindEyes) {
  for (const Palette& palette : {kDarkPalette, kLightPalette}) {
    const auto hues = huesOf(palette);
    for (size_t first = 0; first < hues.size(); ++first) {
      for (size_t second = 0; second < first; ++second) {
        EXPECT_GE(differenceOf(hues[first], hues[second]), 10) << first << " and " << second;
      }
    }
    EXPECT_GE(differenceOf(palette.green, palette.red), 20) << "a pass and a failure";
  }
}

}  // namespace
}  // namespace spillway::web
